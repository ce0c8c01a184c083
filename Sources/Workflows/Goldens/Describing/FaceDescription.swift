import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressSupport

/// What one side of a card showed, in brief. A golden keeps it, so that a failure can say what has changed.
/// It names files without their folders, so it is the same on every machine.
package struct FaceDescription: Sendable, Equatable {
    /// The card itself, or one of its elements. Measures are in the picture's pixels.
    struct Entry: Sendable, Equatable {
        /// Nil for the card.
        var kind: ElementKind?
        var id: String?
        /// Such as `elements[2].elements[0]`.
        var path = ""
        /// The place of its group or of the card, which comes before it. Nil for the card.
        var parent: Int?
        var box = ElementBox()
        /// All that it drew, shadows included.
        var painted = PixelRect.empty
        /// The keys that it has, with those that a text inherits, and apart from its text and its image.
        var keys: [String: String] = [:]
        /// As it was written.
        var text: String?
        /// As it was fitted.
        var fontSize: Double?
        var fonts: [Resource] = []
        /// Its image, or the icons of its text.
        var images: [Resource] = []

        /// As in `text "cost"` or `image elements[2]`.
        var title: String {
            kind.map { "\($0.rawValue) \(id?.quoted ?? path.printable)" } ?? "the card"
        }
    }

    /// An image or a font.
    struct Resource: Sendable, Equatable {
        var name: String
        /// Of its content. It is empty for a font that the user did not supply.
        var fingerprint: String
    }

    /// The card comes first, and each group before its children.
    var entries: [Entry]

    /// Of the picture.
    var size: Point { entries[0].box.size }
}

/// Where an element lies on the picture.
package struct ElementBox: Sendable, Equatable {
    /// Before it is turned about its centre.
    var rect: Rect = Rect(high: .zero)
    /// In degrees clockwise, with that of the groups around it.
    var rotation: Double = 0

    var size: Point { rect.size }

    /// Its x, y, width, height and rotation.
    package var numbers: [Double] { [rect.low.x, rect.low.y, size.x, size.y, rotation] }
}
