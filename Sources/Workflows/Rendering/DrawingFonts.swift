import CardPressSVG
import CardPressSupport
import CardPressTypesetting

/// The fonts for the text of an SVG, found as those of a card's own text are.
struct DrawingFonts {
    private static let mostListedCharacters = 8

    private(set) var fonts = SVGFonts()
    private var selection: FontSelection

    init(for notes: SVGNotes, from set: FontSet) throws {
        selection = FontSelection(from: set)
        for (request, characters) in notes.lettering.sorted(by: { $0.key < $1.key }) {
            let choice = try selection.choose(
                families: request.families, weight: request.weight, isItalic: request.isItalic, for: characters)
            fonts.faces[request] = SVGFonts.Face(
                family: choice.entry.names.family, weight: choice.weight, isItalic: choice.isItalic,
                width: choice.width, ascent: choice.ascent, descent: choice.descent, xHeight: choice.xHeight)
        }
        fonts.fallbackFamilies = selection.fallbacks.map(\.names.family)

        var added: Set<Digest> = []
        for face in selection.faces {
            let file = try face.file()
            // Only the user's fonts change under their names, and the others may be large.
            let digest =
                face.source == .user
                ? Digest(bytes: UnsafeRawBufferPointer(file.bytes)) : Digest(face.path ?? face.names.postScript)
            if added.insert(digest).inserted {
                fonts.files.append(SVGFonts.File(file, digest: digest, label: face.bundledStyle))
            }
        }
    }

    /// The PostScript names of those that are installed, which another machine may lack.
    var systemFonts: [String] {
        selection.used.filter { $0.source == .system }.map(\.names.postScript)
    }

    func warnings(subject: String) -> [Failure] {
        let hint = #"supply one with --fonts or the card's "fonts", or turn the SVG's text into paths"#
        var warnings = selection.unknownNames.map { name in
            Failure(.unknownFont, "\(subject) names the unknown font \(name.quoted), so another is used", hint: hint)
        }
        if let listed = Self.list(selection.missing) {
            warnings.append(Failure(lack: .missingGlyph, "no font has \(listed) for \(subject)", hint: hint))
        }
        if let listed = Self.list(selection.colored) {
            warnings.append(
                Failure(
                    lack: .leftOut, "\(subject) has \(listed) in a text, which librsvg cannot draw in colour",
                    hint: "put that in a text of the card, or into the SVG as a picture"))
        }
        return warnings
    }

    /// Nil if there are none.
    private static func list(_ characters: [Unicode.Scalar]) -> String? {
        let listed = Set(characters).sorted().prefix(mostListedCharacters).map { String($0).quoted }
        return listed.isEmpty ? nil : listed.joined(separator: ", ")
    }
}
