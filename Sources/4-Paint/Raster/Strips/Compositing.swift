import CardPressSupport

/// How a group's paint meets what was painted before it.
enum Compositing: Sendable, Equatable {
    case over(opacity: UInt8)
    case blend(BlendMode, opacity: UInt8)
    /// It is not seen itself. Its alpha lets through what the group around it has painted, which it is the last of.
    case mask
    /// It has no sheet of its own, so each of its layers meets the backdrop directly.
    case passThrough

    func add(to digest: inout Digest.Builder) {
        switch self {
        case .over(let opacity): digest.add(Int(opacity))
        case .blend(let mode, let opacity): digest.add(Digest(combining: mode.rawValue, Int(opacity)))
        case .mask: digest.add("mask")
        case .passThrough: digest.add("pass through")
        }
    }
}
