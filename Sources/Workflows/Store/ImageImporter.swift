import CardPressCodecs
import CardPressDecoders
import CardPressFormats
import CardPressResolve
import CardPressSVG
import CardPressSupport

/// Makes a card depend on nothing that is in memory or relative to another folder, by pointing its images at copies
/// in the store's folder. It writes nothing, but gathers the copies that are to be written.
struct ImageImporter {
    /// The bytes of each copy, by its file name.
    private(set) var copies: [String: [UInt8]] = [:]
    /// The name of each copy by its content, so that equal images share one.
    private var names: [Digest: String] = [:]
    private let folder: String
    private let format: CardStore.Format
    /// Those that the card's file has as `data:` addresses already, and which stay so.
    private var inline: Set<Digest> = []

    init(folder: String, format: CardStore.Format, over present: Card?) {
        self.folder = folder
        self.format = format
        for var side in [present, present?.backInPlace].compactMap(\.self) {
            try? side.replaceImageSources { source in
                for case .bytes(let bytes) in source.candidates {
                    inline.insert(Digest(bytes))
                }
                return source
            }
        }
    }

    /// Both sides. It throws if the card comes from another folder and names a file there that cannot be copied in.
    mutating func importImages(of card: inout Card) throws {
        try importImages(of: &card, from: card.folder)
    }

    /// `home` is the folder that the side's paths start from.
    private mutating func importImages(of side: inout Card, from home: String) throws {
        let foreignHome = isForeign(side, home: home) ? home : nil
        try side.replaceImageSources { try imported($0, foreignHome: foreignHome) }
        side.folder = Origin.noFolder
        if let foreignHome { try requireNothingLeft(in: foreignHome, by: side) }

        guard case .card(var back) = side.back else { return }
        try importImages(of: &back, from: back.folder == Origin.noFolder ? home : back.folder)
        side.back = .card(back)
    }

    /// A card that was made in code has no folder of its own, and its paths are the store's.
    private func isForeign(_ side: Card, home: String) -> Bool {
        let hasFile = side.origin.file.flatMap(FileStamp.init) != nil
        guard home != Origin.noFolder || hasFile else { return false }
        return FilePath.resolved(home) != FilePath.resolved(folder)
    }

    /// `foreignHome` is nil if the card's paths are the store's already.
    private mutating func imported(_ source: ImageSource, foreignHome: String?) throws -> ImageSource {
        switch source {
        case .bytes(let bytes):
            return inline.contains(Digest(bytes)) ? source : .file(try nameOfCopy(of: bytes))
        case .first:
            // Of another folder's files, only those that exist can be copied.
            let kept = source.candidates.filter { candidate in
                guard let foreignHome, case .file(let path) = candidate, !path.hasPlaceholder else { return true }
                return FileStamp(ImagePath(FilePath.join(foreignHome, path)).file) != nil
            }
            return .first(
                try (kept.isEmpty ? source.candidates : kept).map { try imported($0, foreignHome: foreignHome) })
        case .file(let path):
            // What a placeholder names is known only once it is filled in, and is then found left behind.
            guard let foreignHome, !path.hasPlaceholder else { return source }
            let image = ImagePath(FilePath.join(foreignHome, path))
            return .file(image.written(in: try nameOfCopy(of: FileSource().openInput(image.file).bytes())))
        }
    }

    private mutating func nameOfCopy(of bytes: [UInt8]) throws -> String {
        let digest = Digest(bytes)
        if let name = names[digest] { return name }

        let name = newIdentifier() + (try nameEnding(for: bytes))
        names[digest] = name
        copies[name] = bytes
        return name
    }

    /// The Cards app's images have no extension. An SVG needs one all the same, for a `#` after it to pick an element.
    private func nameEnding(for bytes: [UInt8]) throws -> String {
        do {
            if SVGText.isSVG(bytes) {
                _ = try SVGDocument(bytes)
                return Gzip.contentSize(of: bytes) == nil ? ".svg" : ".svgz"
            }
            let image = try ImageFile.probe(bytes)
            return format == .rwcard ? "" : "." + image.format.rawValue
        } catch let problem as ImageProblem {
            throw problem.failure(subject: "an image")
        } catch let problem as SVGProblem {
            throw problem.failure(subject: "an image")
        }
    }

    /// Images in markup, fonts, included files and a back's file are not copied, so a relative path to one would lead nowhere.
    private func requireNothingLeft(in home: String, by side: Card) throws {
        let files = CardResolver(files: FileSource()).resolve(side, withBack: false).files
        let left = files.filter { copies[$0.path] == nil && !FilePath.isAbsolute($0.path) }
        // The message names an image if there is one. The back's file is listed after the fonts.
        guard let file = left.first(where: { $0.kind == .image }) ?? left.first else { return }
        throw Failure(
            .invalidValue, "the card comes from \(home) and names \(file.path) there",
            hint: "copy that into the store and set the card's folder to the store's")
    }
}

extension Card {
    /// Those of the icons, the styles, the masks and the image elements of this side.
    fileprivate mutating func replaceImageSources(_ replacement: (ImageSource) throws -> ImageSource) throws {
        func replace(in element: inout Element) throws {
            if var mask = element.mask {
                try replace(in: &mask)
                element.mask = mask
            }
            if let image = element.image { element.image = try replacement(image) }
            try element.updateElements(replace)
        }

        let icons = try self.icons.mapValues { icon in
            try icon.image.map { icon.with(\.image, try replacement($0)) } ?? icon
        }
        var styles = self.styles
        for index in styles.values.indices {
            try replace(in: &styles.values[index])
        }
        // What reads as empty may be a placeholder.
        if !icons.isEmpty { self.icons = icons }
        if !styles.isEmpty { self.styles = styles }
        try updateElements(replace)
    }
}
