import CardPressGeometry
import CardPressSupport

/// Which of a picture's pixels give the colour at a point.
package struct Sampling: Sendable, Equatable, Digestible {
    /// The part that is used, as if there were no more of the picture. It lies within the picture and is not empty.
    package var window: PixelRect?
    /// Whether the picture repeats beyond its edges. Otherwise its edge pixels go on.
    package var repeats: Bool = false
    /// Whether the nearest pixel is taken alone, and not mixed with its neighbours.
    package var isSharp: Bool = false

    package init() {}

    package func add(to digest: inout Digest.Builder) {
        digest.add(window ?? .empty)
        digest.add(repeats)
        digest.add(isSharp)
    }
}
