internal import CardPressCFontconfig
internal import CardPressCPlatform
import CardPressSupport

/// A Fontconfig configuration that knows some fonts and no others. The process's own is left alone.
final class FontConfiguration {
    /// Fontconfig reads only files, so each font that is in memory gets a file that is in memory too. Cairo remembers
    /// fonts by their paths, so these stay open.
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
            let descriptor = cp_open_in_memory()
            guard descriptor >= 0,
                withExtendedLifetime(font.content, { OutputFile.send(.init($0.bytes), to: descriptor) })
            else {
                defer { close(descriptor) }
                throw Failure(cannot: "hand a font to librsvg")
            }
            paths[font.digest] = "/dev/fd/\(descriptor)"
            return "/dev/fd/\(descriptor)"
        }
    }
}
