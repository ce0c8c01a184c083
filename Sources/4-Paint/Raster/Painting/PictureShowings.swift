import CardPressPixels
import CardPressSupport

/// How many elements have shown each picture, on one card or on several.
///
/// A picture that is shrunk or very large stays decoded only once it is shown again. A deck in which each card has a
/// photo of its own then holds none longer than it takes to shrink it.
final class PictureShowings: Sendable {
    private static let mostRemembered = 4096

    /// By the pictures' digests.
    private let counts = Locked<[Digest: Int]>([:])

    /// Call for each element that shows a picture, before the first of them is painted.
    func count(_ picture: Picture) {
        counts.withLock { counts in
            if counts.count >= Self.mostRemembered { counts.removeAll() }
            counts[picture.digest, default: 0] += 1
        }
    }

    func isShownAgain(_ picture: Picture) -> Bool {
        counts.withLock { $0[picture.digest, default: 0] > 1 }
    }
}
