import CardPressDrawing
import CardPressSupport

/// The kind of file that a picture is saved as.
@nonexhaustive public enum PictureFormat: Sendable, Equatable {
    /// Lossless, with transparency.
    case png
    /// The card lies on white, with square corners. The quality runs from 1 to 100.
    case jpeg(quality: Int = 90)
    /// With transparency. It is lossless unless it has a quality, from 1 to 100.
    case webp(quality: Int? = nil)

    package static let qualities: ClosedRange<Int> = 1...100

    /// The extension of its files, without the dot.
    public var suffix: String {
        switch self {
        case .png: "png"
        case .jpeg: "jpg"
        case .webp: "webp"
        }
    }

    package func validate() throws(Failure) {
        switch self {
        case .jpeg(let quality), .webp(let quality?):
            guard !Self.qualities.contains(quality) else { return }
            throw Failure(.invalidOption, "the quality cannot be \(quality)", hint: "give a whole number from 1 to 100")
        case .png, .webp(nil):
            return
        }
    }

    /// What a card must be laid out for.
    package var surface: CardDrawing.Surface {
        guard case .jpeg = self else { return .screen }
        return .paper
    }
}
