import CardPressModel
import CardPressSupport
import CardPressTextFormats

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// A picture in a box.
public struct ImageElement: ElementContent, HasPanel {
    public final class Keys: KeyTable {
        public let image = Key<ImageSource?>(
            "image", .image, default: nil,
            "a PNG, JPEG, WebP, SVG, HEIC or AVIF file, or a list of which the first that exists is shown",
            .alsoKnownAs(["src"]))
        public let contentMode = Key<ContentMode>(
            "contentMode", .choice, default: .fit, "how it meets a box of other proportions",
            .alsoKnownAs(["objectFit"]))
        public let focus = Key<SIMD2<Double>>(
            "focus", .fractions, default: [0.5, 0.5], "the point of the picture that fill keeps nearest the centre",
            .alsoKnownAs(["objectPosition"]))
        public let flip = Key<Flip?>("flip", .choice, "mirrors the picture")
        public let frameAnchor = Key<FrameAnchor>(
            "frameAnchor", .choice, default: .center, "where a hexagon or an octagon sits if the picture is not square")
        public let tileSize = Key<Pair?>(
            "tileSize", .tileSize, "the size of one tile", .needs("contentMode", wording: #""contentMode": "tile""#))
        public let capInsets = Key<Padding?>(
            "capInsets", .padding, "cuts off corners that keep their size, in the picture's pixels")
        public let inPlace = Key<Bool>(
            "inPlace", .flag, default: false, "draws a part of an SVG where it lies on its page")
        public let interpolation = Key<Interpolation>(
            "interpolation", .choice, default: .smooth, "how it is enlarged; none keeps pixel art sharp",
            .alsoKnownAs(["imageRendering"]))
    }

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
        case smooth, none
    }

    /// Which way a picture is mirrored.
    @nonexhaustive public enum Flip: String, Sendable, CaseIterable {
        case horizontal, vertical, both
    }

    /// Where a hexagon or an octagon sits on a picture that is not square.
    @nonexhaustive public enum FrameAnchor: String, Sendable, CaseIterable {
        case center
        /// As in the Cards app.
        case topLeft = "top-left"
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
    public var content: Element.Content { .image(self) }
}

extension ImageElement {
    /// Makes a picture element.
    public init(_ image: ImageSource?, contentMode: ContentMode? = nil, frame: Frame? = nil) {
        values = KeyValues(.image)
        self.image = image
        values.set(Self.keys.contentMode, ifGiven: contentMode)
        self.frame = frame
    }

    /// Shows the file at that path.
    public init(_ path: String, contentMode: ContentMode? = nil, frame: Frame? = nil) {
        self.init(.file(path), contentMode: contentMode, frame: frame)
    }

    /// Shows the content of a file.
    public init(_ data: Data, contentMode: ContentMode? = nil, frame: Frame? = nil) {
        self.init(ImageSource(data), contentMode: contentMode, frame: frame)
    }
}

/// Where an image comes from. A string literal is a path.
@nonexhaustive public enum ImageSource: Sendable, Equatable, ExpressibleByStringLiteral {
    /// A file, relative to the card's folder.
    case file(String)
    /// The content of a file, in memory.
    case bytes([UInt8])
    /// The first of these that exists.
    case first([ImageSource])

    /// The file at that path.
    public init(stringLiteral path: String) { self = .file(path) }
    /// The content of a file.
    public init(_ data: Data) { self = .bytes(Array(data)) }
}

/// An image in memory. It becomes a `data:` address only if its card is written out.
private struct ImageBytes: StringStandIn {
    let bytes: [UInt8]

    var string: String { "data:;base64," + Base64.encode(bytes) }
    var digest: Digest { Digest(bytes) }
}

extension ValueKind<ImageSource?> {
    /// Without a picture the key stays, as null, since it tells the element's kind.
    static let image = ValueKind(form: .oneOf([.text, .list(.text)])) { json, reader in
        guard let items = json.items else { return try json.asImageSource(in: reader.folder(of: json)) }
        let sources = try items.filter { !$0.isEmptyCell && !$0.isNull }.map {
            try $0.asImageSource(in: reader.folder(of: $0))
        }
        return sources.isEmpty ? nil : .first(sources)
    } write: { source, _ in
        source?.json ?? JSON(.null)
    }
}

extension ImageSource {
    /// Itself, or those of its list.
    package var candidates: [ImageSource] {
        if case .first(let sources) = self { sources.flatMap(\.candidates) } else { [self] }
    }

    /// With each of its paths starting from that folder.
    package func starting(from folder: String) -> ImageSource {
        switch self {
        case .file(let path): .file(FilePath.join(folder, path))
        case .bytes: self
        case .first(let sources): .first(sources.map { $0.starting(from: folder) })
        }
    }

    fileprivate var json: JSON {
        switch self {
        case .file(let path): JSON(path)
        case .bytes(let bytes): JSON(.standIn(ImageBytes(bytes: bytes)))
        case .first: JSON(candidates.map(\.json))
        }
    }
}

extension JSON {
    /// A path, which starts from `folder`, or a `data:` address.
    func asImageSource(in folder: String) throws -> ImageSource {
        if let image = standIn as? ImageBytes { return .bytes(image.bytes) }
        let text = try asText().trimmed
        guard text.hasPrefix("data:"), text.utf8.contains(.comma) else {
            // What can name no file is left as it is, to be refused for what it is.
            return .file(
                folder == Origin.noFolder || text.isEmpty || text.contains("://") ? text : FilePath.join(folder, text))
        }
        // Only SVG is text, and can do without Base64.
        let header = text.prefix { $0 != "," }
        guard header.hasSuffix(";base64") || header.contains("svg"), let bytes = DataAddress.content(of: text) else {
            throw Failure(
                .invalidValue, "the data: address is not base64", hint: "save the image as a file and name that")
        }
        return .bytes(bytes)
    }
}
