import CardPressFormats
import CardPressLayout
import CardPressModel
import CardPressPixels
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// A resolved face with the files on its list opened. Layout gets its images and fonts from here alone, so it can use
/// no file that is not on the list, and `filesDigest` is of the very bytes that the picture is drawn from.
package struct LoadedFace: LayoutAssets {
    private enum ImageKey: Hashable {
        case file(ImagePath)
        case bytes(Digest)
    }

    package let face: ResolvedFace
    /// What it shows of a text that continues over several cards.
    package var textPart: TextPart?
    package private(set) var fonts: FontSet
    /// The problems of the engine's fonts and of the card's `fonts`.
    private(set) var diagnostics: [Diagnostic]
    private let library: ImageLibrary
    private var images: [ImageKey: Result<LoadedImage, any Error>] = [:]
    /// What is shown of each image file, in the order of first use: the whole, or elements of an SVG.
    private var shownPaths: [String: [ImagePath]] = [:]
    /// Those of a list of images that are passed over.
    private var missingFiles: Set<String> = []
    private var fontFiles: [String: Result<UserFonts, any Error>] = [:]

    init(_ face: ResolvedFace, images library: ImageLibrary, fonts fontLibrary: FontLibrary, language: String?) {
        self.face = face
        self.library = library
        fonts = fontLibrary.common
        diagnostics = fontLibrary.warnings

        for file in face.files where file.isNeeded && file.kind == .font {
            fontFiles[file.path] = Result { try fontLibrary.fonts(atPath: file.path) }
        }
        if !face.fontPaths.isEmpty { fonts = fontLibrary.set(startingWith: cardFonts()) }

        // These come last, since the text of an SVG uses the card's fonts.
        let setting = DrawingSetting(fonts: fonts, language: face.card.language ?? language)
        for use in face.images {
            open(use.image, setting: setting)
        }
    }

    /// The same face with a box for each image whose file is missing, and a warning where it had an error.
    func withPlaceholders() -> LoadedFace {
        var loaded = self
        for case (.file(let path), .failure(let error)) in images where library.isMissing(path) {
            var warning = Failure(error)
            warning.cause += ", so a placeholder is drawn"
            let name = path.written(in: FilePath.name(of: path.file))
            loaded.images[.file(path)] = Result {
                LoadedImage(image: try OpenedImage(placeholderNamed: name.printable, fonts: fonts), warnings: [warning])
            }
        }
        return loaded
    }

    /// Of the images that could be opened, at each element that shows one.
    var imageWarnings: [Diagnostic] {
        guard images.values.contains(where: { (try? $0.get())?.warnings.isEmpty == false }) else { return [] }
        return face.images.flatMap { use in
            ((try? loadedImage(use.image))?.warnings ?? []).map { use.element.diagnostic(.warning, $0) }
        }
    }

    /// The PostScript names of the installed fonts that the text of its images uses.
    var systemFontsOfImages: [String] {
        images.values.flatMap { (try? $0.get())?.systemFonts ?? [] }
    }

    /// Of the path and the content of each image and font. Nil if one could not be opened.
    package var filesDigest: Digest? {
        var digest = Digest.Builder()
        for file in face.files where file.isNeeded {
            let contents: [Digest]?
            switch file.kind {
            case .image: contents = try? shownPaths[file.path, default: []].map { try image(.file($0)).digest }
            case .font: contents = try? [loadedFonts(atPath: file.path).digest]
            case .back, .data, .include: continue
            }
            guard let contents else { return nil }
            digest.add(file.path)
            digest.add(contents)
        }
        return digest.digest
    }

    package func image(_ reference: ImageReference) throws -> OpenedImage {
        try loadedImage(reference).image
    }

    /// Of the image's file alone, whatever draws it. Nil if it could not be opened.
    package func contentDigest(of reference: ImageReference) -> Digest? {
        (try? loadedImage(reference)).map { $0.contentDigest ?? $0.image.digest }
    }

    package func glyphImage(_ bytes: [UInt8], digest: Digest) throws -> OpenedImage {
        try OpenedImage(ImageContent(inMemory: bytes, digest: digest), bytes: bytes)
    }

    /// Of a file with several fonts, the regular one.
    package func font(atPath path: String) throws -> FontEntry {
        guard let entry = try loadedFonts(atPath: path).principal else {
            throw Failure(.invalidFont, "\(path) holds no font", hint: "name a TTF, OTF, TTC or WOFF file")
        }
        return entry
    }

    /// Those of the card's `fonts` that could be read.
    private mutating func cardFonts() -> [UserFonts] {
        var found: [UserFonts] = []
        for path in face.fontPaths {
            do {
                let fonts = try loadedFonts(atPath: path)
                found.append(fonts)
                diagnostics += fonts.problems.map { face.card.diagnostic(.warning, $0, key: Card.keys.fonts) }
            } catch {
                diagnostics.append(face.card.diagnostic(.error, Failure(error), key: Card.keys.fonts))
            }
        }
        return found
    }

    /// Of a list, the first that exists or else the last.
    package func chosen(_ reference: ImageReference) -> ImageReference {
        guard case .first(let candidates) = reference else { return reference }
        let existing = candidates.first { candidate in
            if case .file(let path) = candidate { !missingFiles.contains(path.file) } else { true }
        }
        return existing ?? candidates.last ?? reference
    }

    private mutating func open(_ given: ImageReference, setting: DrawingSetting) {
        if case .first(let candidates) = given {
            for case .file(let path) in candidates where library.isMissing(path) {
                missingFiles.insert(path.file)
            }
        }
        let reference = chosen(given)
        guard let key = try? Self.key(of: reference), images[key] == nil else { return }
        switch reference {
        case .file(let path):
            images[key] = Result { [library] in try library.image(at: path, setting: setting) }
            shownPaths[path.file, default: []].append(path)
        case .bytes(let bytes):
            images[key] = Result { [library] in try library.image(inMemory: bytes, setting: setting) }
        case .first, .refused:
            break
        }
    }

    private static func key(of reference: ImageReference) throws -> ImageKey {
        switch reference {
        case .file(let path): .file(path)
        case .bytes(let bytes): .bytes(Digest(bytes))
        case .first: throw Failure(.invalidValue, "the list of images is empty", hint: "name a file in it")
        case .refused(let failure): throw failure
        }
    }

    private func loadedImage(_ reference: ImageReference) throws -> LoadedImage {
        guard let result = images[try Self.key(of: chosen(reference))] else {
            throw Failure(.other, "the image is not among those that the card names")
        }
        return try result.get()
    }

    private func loadedFonts(atPath path: String) throws -> UserFonts {
        guard let result = fontFiles[path] else {
            throw Failure(.other, "\(path) is not among the files that the card names")
        }
        return try result.get()
    }
}
