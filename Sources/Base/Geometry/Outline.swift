import CardPressSupport

/// A finished path with its digest, cheap to share.
package final class Outline: Sendable {
    /// What each step starts with in the digest.
    private enum DigestTag {
        static let move = 1
        static let line = 2
        static let curve = 3
    }

    package let path: Path
    package let digest: Digest
    /// Set when the path is exactly this rectangle.
    package let rect: Rect?
    /// Whether it is filled by the even-odd rule, and not by the non-zero one.
    package let isEvenOdd: Bool

    package init(_ path: Path, rect: Rect? = nil, isEvenOdd: Bool = false) {
        self.path = path
        self.rect = rect
        self.isEvenOdd = isEvenOdd
        digest = Self.digest(of: path, isEvenOdd: isEvenOdd)
    }

    package convenience init(_ rect: Rect) {
        self.init(Path(polygon: rect.corners), rect: rect)
    }

    private static func digest(of path: Path, isEvenOdd: Bool) -> Digest {
        var builder = Digest.Builder()
        for step in path.steps {
            switch step {
            case .move(let point):
                builder.add(DigestTag.move)
                builder.add(point)
            case .line(let point):
                builder.add(DigestTag.line)
                builder.add(point)
            case .curve(let first, let second, let end):
                builder.add(DigestTag.curve)
                builder.add(first)
                builder.add(second)
                builder.add(end)
            }
        }
        builder.add(isEvenOdd)
        return builder.digest
    }
}
