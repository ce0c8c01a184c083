internal import CardPressCFontconfig
internal import CardPressCPlatform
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

    /// The style of a file's one font, which counts in place of what the file says of itself.
    package typealias Label = (weight: Int, isItalic: Bool)

    /// What librsvg is asked for so that it finds one font, and that font's measures in font sizes.
    package struct Choice: Sendable {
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
    package var choices: [FontRequest: Choice] = [:]
    /// Tried in order for a character that its font lacks.
    package var fallbackFamilies: [String] = []

    package init() {}

    package var digest: Digest {
        Digest { digest in
            digest.add(filesDigest)
            for (request, font) in choices.sorted(by: { $0.key < $1.key }) {
                digest.add("\(request.spelling) \(font.family) \(font.weight) \(font.isItalic) \(font.width)")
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

/// A Fontconfig configuration that knows some fonts and no others. The process's own is left alone.
final class FontConfiguration {
    /// Fontconfig reads only files, so each font that is in memory gets one. Cairo remembers fonts by their paths,
    /// so these last as long as the process.
    private static let paths = Locked<[Digest: String]>([:])

    /// As in a card's text, a family that has no bold or no italic is thickened or slanted.
    private static let imitations = """
        <match target="font"><test name="weight" compare="less_eq"><const>medium</const></test>
        <test target="pattern" name="weight" compare="more_eq"><const>demibold</const></test>
        <edit name="embolden"><bool>true</bool></edit></match>
        <match target="font"><test name="slant"><const>roman</const></test>
        <test target="pattern" name="slant" compare="not_eq"><const>roman</const></test>
        <edit name="matrix"><times><name>matrix</name>
        <matrix><double>1</double><double>0.2</double><double>0</double><double>1</double></matrix></times></edit>
        </match>
        """

    /// An `FcConfig`, for Pango.
    let handle: OpaquePointer

    init(_ fonts: SVGFonts) throws {
        guard let handle = FcConfigCreate() else { throw Failure(.other, "Fontconfig cannot start") }
        self.handle = handle
        FcConfigParseAndLoadFromMemory(handle, try Self.rules(for: fonts), FcFalse)
        for file in fonts.files {
            FcConfigAppFontAddFile(handle, try Self.path(of: file))
        }
    }

    deinit {
        FcConfigDestroy(handle)
    }

    private static func rules(for fonts: SVGFonts) throws -> String {
        func string(_ text: String) -> String { "<string>\(text.markupEscaped)</string>" }

        let labels = try fonts.files.compactMap { file in
            try file.label.map { label in
                """
                <match target="scan"><test name="file">\(string(try path(of: file)))</test>
                <edit name="weight"><int>\(FcWeightFromOpenType(Int32(label.weight)))</int></edit>
                <edit name="slant"><const>\(label.isItalic ? "italic" : "roman")</const></edit></match>
                """
            }
        }
        let fallbacks = """
            <match><edit name="family" mode="append_last" binding="strong">
            \(fonts.fallbackFamilies.map(string).joined())</edit></match>
            """
        return "<fontconfig>\(labels.joined())\(fallbacks)\(imitations)</fontconfig>"
    }

    private static func path(of font: SVGFonts.File) throws -> String {
        try paths.withLock { paths in
            if let path = paths[font.digest] { return path }
            let path = try makeFile(of: font)
            paths[font.digest] = path
            return path
        }
    }

    private static func makeFile(of font: SVGFonts.File) throws -> String {
        #if os(Linux)
            let descriptor = cp_open_in_memory()
            guard descriptor >= 0,
                withExtendedLifetime(font.content, { OutputFile.send(.init($0.bytes), to: descriptor) })
            else {
                defer { close(descriptor) }
                throw Failure(cannot: "hand a font to librsvg")
            }
            return "/proc/self/fd/\(descriptor)"
        #else
            // On macOS this folder is the user's own, and the system clears it. Later runs write over the same file.
            let folder = Environment.value(of: "TMPDIR") ?? "/tmp"
            let path = "\(folder)/cardpress-font-\(font.digest.high)-\(font.digest.low)"
            try OutputFile.write([withExtendedLifetime(font.content) { Array($0.bytes) }], to: path)
            return path
        #endif
    }
}
