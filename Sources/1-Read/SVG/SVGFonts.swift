import CardPressSupport

/// All the fonts that the text of an SVG may use, and which of them serves each request.
package struct SVGFonts: Sendable {
    /// A font file in memory.
    package struct File: Sendable {
        let content: Blob
        let digest: Digest
        let label: Label?

        /// Files with equal digests have equal content.
        package init(_ content: Blob, digest: Digest, label: Label?) {
            self.content = content
            self.digest = digest
            self.label = label
        }
    }

    /// The style of a file's one face, which counts in place of what the file says of itself.
    package typealias Label = (weight: Int, isItalic: Bool)

    /// What librsvg is asked for so that it finds one face, and that face's measures in font sizes.
    package struct Face: Sendable {
        let family: String
        let weight: Int
        let isItalic: Bool
        /// In per cent of the family's normal width.
        let width: Int
        let ascent: Double
        let descent: Double
        let xHeight: Double

        package init(
            family: String, weight: Int, isItalic: Bool, width: Int, ascent: Double, descent: Double, xHeight: Double
        ) {
            self.family = family
            self.weight = weight
            self.isItalic = isItalic
            self.width = width
            self.ascent = ascent
            self.descent = descent
            self.xHeight = xHeight
        }
    }

    package var files: [File] = []
    package var faces: [FontRequest: Face] = [:]
    /// Tried in order for a character that its face lacks.
    package var fallbackFamilies: [String] = []

    package init() {}

    package var digest: Digest {
        Digest { digest in
            digest.add(filesDigest)
            for (request, face) in faces.sorted(by: { $0.key < $1.key }) {
                digest.add("\(request.spelling) \(face.family) \(face.weight) \(face.isItalic) \(face.width)")
            }
        }
    }

    /// Of all that Fontconfig is told.
    var filesDigest: Digest { Digest(combining: files.map(\.digest), fallbackFamilies) }
}

/// The font that some text of an SVG asks for.
package struct FontRequest: Sendable, Hashable, Comparable {
    static let regularWeight = 400

    /// The first that is known is used.
    package let families: [String]
    /// Nil for the regular one, which leaves a name such as `Cabin-Bold` its own weight.
    package let weight: Int?
    package let isItalic: Bool

    init(_ style: SVGStyle) {
        families = CSS.split((style["font-family"] ?? "")[...], at: .comma).map { CSS.unquoted($0[...]) }
        weight = style.fontWeight == Self.regularWeight ? nil : style.fontWeight
        isItalic = (style["font-style"] ?? "normal") != "normal"
    }

    fileprivate var spelling: String { "\(families.joined(separator: ",")) \(weight ?? 0) \(isItalic)" }

    package static func < (first: FontRequest, second: FontRequest) -> Bool { first.spelling < second.spelling }
}
