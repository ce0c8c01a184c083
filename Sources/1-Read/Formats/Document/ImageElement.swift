import CardPressModel

/// Where an image comes from. A string literal is a path.
@nonexhaustive public enum ImageSource: Sendable, Equatable, ExpressibleByStringLiteral {
    /// A file, relative to the card's folder.
    case file(String)
    /// The content of a file, in memory.
    case bytes([UInt8])

    /// The file at that path.
    public init(stringLiteral path: String) { self = .file(path) }
}

/// A picture in a box.
public struct ImageElement: Sendable, Equatable {
    /// How a picture meets a box of other proportions.
    @nonexhaustive public enum ContentMode: String, Sendable, CaseIterable {
        /// All of the picture, as large as fits.
        case fit
        /// All of the box, with the picture cropped.
        case fill
        /// All of both, with the picture distorted.
        case stretch
        /// All of the box, with the picture repeated from its top left.
        case tile
    }

    /// How the colours between a picture's pixels are found when it is enlarged.
    @nonexhaustive public enum Interpolation: String, Sendable, CaseIterable {
        /// They are mixed.
        case smooth
        /// Each pixel stays a sharp block, as in pixel art.
        case none
    }

    /// Which way a picture is mirrored.
    @nonexhaustive public enum Flip: String, Sendable, CaseIterable {
        /// Left and right change places.
        case horizontal
        /// Top and bottom change places.
        case vertical
        /// Both at once.
        case both
    }

    /// Where a hexagon or an octagon sits on a picture that is not square.
    package enum FrameAnchor: String, Sendable, CaseIterable {
        case center
        /// As in the Cards app.
        case topLeft = "top-left"
    }

    /// The picture. Without one the element is left out.
    public var image: ImageSource?
    /// How it meets its box.
    public var contentMode: ContentMode
    /// The point that `fill` keeps nearest the centre, in fractions of the picture.
    public var focus: SIMD2<Double> = [0.5, 0.5]
    /// The outline that clips what is visible of the picture.
    public var frame: Frame?
    /// Takes the place of `frame`.
    public var framePath: VectorPath?
    /// Rounds a rectangular frame.
    public var cornerRadii: CornerRadii?
    /// The size of one tile. A side that is `Length.auto` follows from the other, or else is the picture's own.
    public var tileSize: Pair?
    /// In the picture's pixels. The corners that these cut off keep their size, and the rest is stretched over the box.
    public var capInsets: Padding?
    /// How it is enlarged.
    public var interpolation: Interpolation = .smooth
    /// Mirrors the picture.
    public var flip: Flip?

    package var frameAnchor: FrameAnchor = .center

    /// Makes a picture element.
    public init(_ image: ImageSource?, contentMode: ContentMode = .fit, frame: Frame? = nil) {
        self.image = image
        self.contentMode = contentMode
        self.frame = frame
    }

    /// The radius at the top left. Setting it rounds all corners alike.
    public var cornerRadius: Length? {
        get { cornerRadii?.topLeft }
        set { cornerRadii = newValue.map { CornerRadii($0) } }
    }
}
