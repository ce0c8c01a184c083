import CardFormats
import CardModel
import ImageCodecs
import Resolve
import Support

/// The images that a store copied into its folder: the only ones it may delete.
/// They are listed, one name a line, in a hidden file.
struct ImportedImages {
    let folder: String

    private var ledger: String { FilePath.join(folder, ".cardpress-imported") }
    private var names: [String] {
        ((try? Files.read(ledger)) ?? []).split(separator: 10).map { String(decoding: $0, as: UTF8.self) }
    }

    /// Points the card at copies in the folder, and returns the copies that are still to be written.
    func rehome(_ card: inout Card, keepsSuffix: Bool) throws -> [String: [UInt8]] {
        var (copies, known) = ([String: [UInt8]](), [Digest: String]())
        func rehome(_ card: inout Card, from home: String) throws {
            // A card that was made in code has no folder of its own, and its paths are the store's.
            let hasHome = home != "." || card.origin.file.flatMap(FileStamp.init) != nil
            let isForeign = hasHome && FilePath.resolved(home) != FilePath.resolved(folder)
            func copy(_ source: ImageSource) throws -> ImageSource {
                let bytes: [UInt8]
                switch source {
                case .bytes(let given): bytes = given
                case .file(let path) where isForeign: bytes = try Files.read(FilePath.join(home, path))
                case .file: return source
                }
                guard let file = try? ImageFile.probe(bytes) else {
                    throw Failure("an image is not a PNG, JPEG or WebP file", hint: "convert it")
                }
                let name = known[Digest(bytes)] ?? newIdentifier() + (keepsSuffix ? "." + file.format.rawValue : "")
                (known[Digest(bytes)], copies[name]) = (name, bytes)
                return .file(name)
            }
            card.icons = try card.icons.mapValues(copy)
            for place in card.elements.indices {
                guard case .image(var image) = card.elements[place].content else { continue }
                image.image = try image.image.map(copy)
                card.elements[place].content = .image(image)
            }
            card.folder = "."
            let named = ResolvedFace(card).files.map(\.path)
            if isForeign,
                let left = named.first(where: {
                    copies[$0] == nil && !FilePath.isAbsolute($0)
                })
            {
                throw Failure(
                    "the card comes from \(home) and names \(left) there",
                    hint: "copy that into the store and set the card's folder to the store's")
            }
            guard case .card(var back) = card.back else { return }
            try rehome(&back, from: back.folder == "." ? home : back.folder)
            card.back = .card(back)
        }
        try rehome(&card, from: card.folder)
        return copies
    }

    /// Writes the images and then does `save`; if that fails they are taken away again.
    func add(_ images: [String: [UInt8]], then save: () throws -> Void) throws {
        if !images.isEmpty { try write(names + images.keys.sorted()) }
        do {
            for (name, bytes) in images {
                try OutputFile.write([bytes], to: FilePath.join(folder, name), durable: true)
            }
            try save()
        } catch {
            for name in images.keys { try? Files.remove(FilePath.join(folder, name)) }
            throw error
        }
    }

    /// Deletes the imported images that `card` showed and nothing shows now.
    func release(formerlyShownBy card: Card) throws {
        let shown = Set(Self.images(of: card))
        var unused = names.filter {
            $0 == FilePath.name(of: $0) && shown.contains(FilePath.resolved(FilePath.join(folder, $0)))
        }
        guard !unused.isEmpty else { return }
        for name in try Files.list(folder) where !unused.isEmpty {
            let (path, suffix) = (FilePath.join(folder, name), FilePath.suffix(of: name))
            guard ["json", "jsonl", "rwcard", "csv", "tsv", "txt"].contains(suffix), FileStamp(path)?.isRegular == true
            else { continue }
            // Decks, tables and half-typed cards count too, so the name is also looked for as text.
            let text = try Files.read(path).filter { $0 != 0 }
            let used = Set((try? Card(contentsOfFile: path)).map(Self.images) ?? [])
            unused.removeAll {
                used.contains(FilePath.resolved(FilePath.join(folder, $0)))
                    || text.contains(Array(FilePath.stem(of: $0).utf8))
            }
        }
        for name in unused { try Files.remove(FilePath.join(folder, name)) }
        if !unused.isEmpty { try write(names.filter { !unused.contains($0) }) }
    }

    private static func images(of card: Card) -> [String] {
        CardResolver(files: FileSource()).resolve(card).files.filter { $0.kind == .image }.map {
            FilePath.resolved($0.path)
        }
    }

    private func write(_ names: [String]) throws {
        try OutputFile.write(names.map { $0 + "\n" }.joined(), to: ledger, durable: true)
    }
}
