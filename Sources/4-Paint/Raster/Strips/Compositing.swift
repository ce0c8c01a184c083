import CardPressSupport

/// How a group's paint meets what was painted before it.
enum Compositing: Sendable, Equatable {
    case over(opacity: UInt8)
    case blend(BlendMode, opacity: UInt8)
    /// It is not seen itself. Its alpha lets through what the group around it has painted, which it is the last of.
    case mask
    /// It has no sheet of its own, so each of its layers meets the backdrop directly.
    case passThrough

    /// What stands in a digest where an opacity would. No opacity is negative.
    private enum DigestTag {
        static let blend = -1
        static let mask = -2
        static let passThrough = -3
    }

    func add(to digest: inout Digest.Builder) {
        switch self {
        case .over(let opacity):
            digest.add(Int(opacity))
        case .blend(let mode, let opacity):
            digest.add(DigestTag.blend)
            digest.add(mode.rawValue)
            digest.add(Int(opacity))
        case .mask:
            digest.add(DigestTag.mask)
        case .passThrough:
            digest.add(DigestTag.passThrough)
        }
    }
}
