import CardPressGeometry
import CardPressPixels
import CardPressSVG
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// What a card gives the SVGs that it shows.
struct DrawingSetting: Sendable {
    let fonts: FontSet
    let language: String?
}

/// Keeps parsed SVG documents, and makes images of them and of their parts.
package final class DrawingLibrary: Sendable {
    /// How much work has been done, for tests of what is shared.
    package struct Counts: Sendable, Equatable {
        package var parsed: Int = 0
        package var drawn: Int = 0
    }

    private static let mostDocumentBytes = 128 << 20
    private static let mostDocuments = 1024
    private static let mostViews = 4096

    private let documents = Cache<SVGDocument>(bytes: mostDocumentBytes, entries: mostDocuments, size: \.byteCount)
    private let notes = Cache<Result<SVGNotes, any Error>>(entries: mostViews)
    private let views = Cache<Result<SVGView, any Error>>(entries: mostViews)
    private let tally = Locked(Counts())

    package var counts: Counts { tally.withLock { $0 } }

    /// Parses the `bytes` of a file, and throws if they are no drawing.
    func open(_ file: ImageContent, bytes: [UInt8]) throws {
        do {
            _ = try document(digest: file.digest) { bytes }
        } catch {
            throw Failure(error, ofImage: file.subject)
        }
    }

    /// The element with that id, or else the whole drawing.
    func image(of file: ImageContent, id: String?, isInPlace: Bool, setting: DrawingSetting) throws -> LoadedImage {
        let contentDigest = Digest(combining: file.digest, (id ?? "") + (isInPlace ? " in place" : ""))
        let key = Digest(combining: contentDigest, setting.language ?? "")
        do {
            let selection = SVGDocument.Selection(id: id, isInPlace: isInPlace, language: setting.language)
            let notes = try notes.value(for: key) {
                Result { try document(digest: file.digest, read: file.read).notes(of: selection) }
            }.get()
            let lettering = try notes.hasText ? DrawingFonts(for: notes, from: setting.fonts) : nil
            let fonts = lettering?.fonts ?? SVGFonts()
            return LoadedImage(
                image: OpenedImage(try vector(of: file, selection, key: key, notes: notes, fonts: fonts)),
                warnings: notes.omissions.map { $0.lack(subject: file.subject) }
                    + (lettering?.warnings(subject: file.subject) ?? []),
                systemFonts: lettering?.systemFonts ?? [],
                contentDigest: contentDigest)
        } catch {
            throw Failure(error, ofImage: file.subject)
        }
    }

    /// `key` stands for the file and the selection.
    private func vector(
        of file: ImageContent, _ selection: SVGDocument.Selection, key: Digest, notes: SVGNotes, fonts: SVGFonts
    ) throws -> VectorPicture {
        let versions = try SVGDocument.libraryVersions.map { "\($0.key) \($0.value)" }.sorted()
        let digest = Digest(combining: key, fonts.digest, versions.joined(separator: ", "))
        let view = try views.value(for: digest) {
            Result {
                try document(digest: file.digest, read: file.read).view(of: selection, notes: notes, fonts: fonts)
            }
        }.get()

        return VectorPicture(digest: digest, size: view.size, hasFilters: view.hasFilters) {
            [self] map, width, height in
            do {
                tally.withLock { $0.drawn += 1 }
                let document = try document(digest: file.digest, read: file.read)
                return try document.draw(view, map: map, width: width, height: height, fonts: fonts)
            } catch {
                throw DamagedImage(digest: digest, failure: Failure(error, ofImage: file.subject))
            }
        }
    }

    private func document(digest: Digest, read: () throws -> [UInt8]) throws -> SVGDocument {
        try documents.value(for: digest) {
            tally.withLock { $0.parsed += 1 }
            return try SVGDocument(read())
        }
    }
}

extension SVGNotes.Omission {
    private static let longestFeature = 60

    fileprivate func lack(subject: String) -> Failure {
        func unsupported(_ feature: String, hint: String) -> Failure {
            let shown = feature.count > Self.longestFeature ? feature.prefix(Self.longestFeature) + "…" : feature
            return Failure(
                lack: .leftOut, "\(subject) uses \(shown.singleSpaced.printable), which cannot be drawn", hint: hint)
        }
        return switch self {
        case .outside(let address):
            Failure(
                lack: .leftOut,
                "\(subject) refers to \(address.quoted), which is left out, since an SVG opens no other file",
                hint: "embed it in the SVG, or show it with an element of its own")
        case .embeddedPicture:
            Failure(
                lack: .leftOut, "\(subject) holds a picture in a format that cardpress does not read",
                hint: "embed it as a PNG, a JPEG or a still WebP")
        case .feature(let feature):
            unsupported(feature, hint: "do without that, or export the drawing as a PNG")
        case .textFeature(let feature):
            unsupported(feature, hint: "turn the text into paths or plain SVG text, or export the drawing as a PNG")
        }
    }
}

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
            fonts.choices[request] = SVGFonts.Choice(
                family: choice.entry.names.family, weight: choice.weight, isItalic: choice.isItalic,
                width: choice.entry.width, ascent: choice.ascent, descent: choice.descent, xHeight: choice.xHeight)
        }
        fonts.fallbackFamilies = selection.fallbacks.map(\.names.family)

        var added: Set<Digest> = []
        for entry in selection.withRelatives {
            let file = try entry.file()
            // Only the user's fonts change under their names, and the others may be large.
            let digest =
                entry.source == .user
                ? Digest(bytes: UnsafeRawBufferPointer(file.bytes)) : Digest(entry.path ?? entry.names.postScript)
            if added.insert(digest).inserted {
                fonts.files.append(SVGFonts.File(file, digest: digest, label: entry.bundledStyle))
            }
        }
    }

    /// The PostScript names of those that are installed, which another machine may lack.
    var systemFonts: [String] {
        selection.used.filter { $0.source == .system }.map(\.names.postScript)
    }

    func warnings(subject: String) -> [Failure] {
        let hint = #"supply one with \#(OptionName.fonts) or the card's "fonts", or turn the SVG's text into paths"#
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
