import CardPressModel
import CardPressSupport
import CardPressTextFormats

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// A canvas with a background and elements, drawn in order, later ones on top.
///
/// It is the card's JSON, with a property for each key. Drawing it is drawing that JSON, as if it were a file.
public struct Card: HasTextStyle, HasArrangement, HasPanel {
    public final class Keys: KeyTable {
        package let schema = Key<FieldValue?>("$schema", .fieldValue(.text), "the path of this schema, for an editor")
        package let version = Key<Int>(
            "version", .wholeNumber(1...Double(CardReader.version)), default: 1, "the version of the format")
        public let id = Key<String?>("id", .words, "identifies the card in a store")
        public let name = Key<String?>("name", .words, "names the card in messages and, in a deck, its picture")
        public let tags = Key<[String]>("tags", .tags, default: [], "labels to choose cards by")
        public let count = Key<Int>("count", .wholeNumber(0...100_000), default: 1, "the number of copies on a sheet")
        public let size = Key<CardSize>("size", .cardSize, default: .standard, "the trimmed size", .inheritedByBack)
        public let dpi = Key<Double>(
            "dpi", .number(1...100_000), default: 300, "the pixels in an inch, which converts units", .inheritedByBack)
        public let bleed = Key<Length>(
            "bleed", .length, default: 0, "the margin on every side that a printer trims off", .inheritedByBack)
        public let snap = Key<Bool>("snap", .flag, default: false, "rounds the edges of upright boxes to whole pixels")
        public let fonts = Key<[String]>("fonts", .paths, default: [], "font files and folders to search first")
        public let icons = Key<[String: Icon]>(
            "icons", .icons, default: [:], "images for tokens such as :gold: in texts")
        public let back = Key<Back?>("back", .back, "the other side: a card, or the path of one")
        public let continueOn = Key<ContinuationPlace>(
            "continueOn", .choice, default: .cards, "where a text that continues goes on")

        package let data = Key<FieldValue?>(
            "data", .fieldValue(.oneOf([.text, .list(.map(.anything))])),
            "a table, a JSON or YAML file, or a list of records; the card is drawn once for each record", .directive)
        package let join = Key<FieldValue?>(
            "join", .fieldValue(.oneOf([.map(.anything), .list(.map(.anything))])),
            "further data files, whose rows add their fields to the records with the same key", .directive,
            .needs("data"))
        public let lookups = Key<FieldValue?>(
            "lookups", .fieldValue(.map(.oneOf([.text, .map(.anything)]))),
            "tables or data files that work as filters, by name", .directive)
        public let include = Key<[String]>(
            "include", .names, default: [], "files whose keys lie under the card's own", .directive)
        public let variables = Key<[String: FieldValue]>(
            "variables", .fields, default: [:], "fields that every record has unless it has its own", .directive)
        public let styles = Key<[String: Element]>(
            "styles", .styles, default: [:], "sets of keys that elements can take, by name", .directive)
    }

    /// The back of a card.
    @nonexhaustive public enum Back: Sendable, Equatable {
        /// A card given in place.
        indirect case card(Card)
        /// The path of a card file.
        case file(String)
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
    package var origin: Origin = Origin()
    /// The text that it was read from, whose comments and spellings are kept when it is written.
    package var source: String?
    /// From making it out of a template or the Cards app's file. Its own JSON would not give them again.
    package var warnings: [Diagnostic] = []

    package init(values: KeyValues, origin: Origin) {
        self.values = values
        self.origin = origin
    }

    /// Makes a card.
    public init(id: String? = nil, size: CardSize? = nil, background: Paint? = nil, elements: [Element] = []) {
        values = KeyValues(.card)
        self.id = id
        values.set(Self.keys.size, ifGiven: size)
        self.backgroundColor = background
        self.elements = elements
    }

    /// The folder that relative paths start from.
    public var folder: String {
        get { origin.folder }
        set {
            if case .card(let back) = self.back, back.folder == folder {
                self.back = .card(back.with(\.folder, newValue))
            }
            origin.folder = newValue
        }
    }

    /// A back that is given in place. One that was made in code takes the card's folder.
    package var backInPlace: Card? {
        guard case .card(var back) = self.back else { return nil }
        if back.folder == Origin.noFolder { back.origin.folder = folder }
        return back
    }

    /// What lies under the elements.
    package var background: Paint { self.backgroundColor ?? .cardYellow }

    /// Equal cards draw alike: they say the same, and their paths start from the same folder.
    public static func == (first: Card, second: Card) -> Bool {
        first.values == second.values && first.folder == second.folder && first.origin.format == second.origin.format
            && first.backInPlace?.folder == second.backInPlace?.folder
            && first.backInPlace?.origin.format == second.backInPlace?.origin.format
    }
}

extension Card {
    /// Reads one card from a native or `.rwcard` file. `Renderer.check` gives its warnings.
    public init(contentsOfFile path: String) throws {
        try self.init(origin: Origin(file: path)) { try FileSource().openInput(path).blob() }
    }

    /// The same for a `file:` URL.
    public init(contentsOf url: URL) throws {
        try self.init(contentsOfFile: url.localPath())
    }

    /// Reads one card from JSON whose paths are relative to `folder`.
    public init(json: String, folder: String = ".") throws {
        var origin = Origin(file: "<json>")
        origin.folder = folder
        try self.init(origin: origin) { Blob(Array(json.utf8)) }
    }

    private init(origin: Origin, content: () throws -> Blob) throws {
        let file = origin.file ?? ""
        do {
            let text = try TextFile(content(), path: file)
            let json = try JSONParser.parse(text)
            guard json.items == nil, json["cards"] == nil, json[Self.keys.data] == nil else {
                throw Failure(.invalidValue, "this is a deck, not one card", hint: "open it as a Deck")
            }
            self = try CardReader.soundCard(json, origin: origin)
            source = String(decoding: text.blob.bytes, as: UTF8.self)
        } catch {
            throw CardError(Diagnostic.all(in: error, at: Diagnostic.Location(file: file)))
        }
    }

    /// The card in the native format. One that was read from such a text keeps its comments and its order, and any other
    /// has its keys in one fixed order.
    public var jsonText: String { values.json.cardText(over: origin.format == .native ? source : nil) }
}

extension JSON {
    /// As a card's file, with as much as can be kept of an `earlier` one.
    package func cardText(over earlier: String?) -> String {
        let ordered = inFixedOrder
        return earlier.flatMap { try? ordered.written(over: $0) } ?? ordered.written() + "\n"
    }
}

extension URL {
    /// It throws for any address but a file's.
    package func localPath() throws(CardError) -> String {
        guard isFileURL else {
            throw CardError(
                .outsideRoot, "\(absoluteString) is no file, and nothing is loaded from a network",
                hint: "download it and name the file")
        }
        return path(percentEncoded: false)
    }
}

extension ValueKind<[String]> {
    /// A list, or one text with commas or semicolons between the tags.
    fileprivate static let tags = ValueKind(form: .oneOf([.words, .list(.words)])) { json, reader in
        guard let text = json.string else { return try names.read(json, reader) }
        return text.split { $0 == "," || $0 == ";" }.map(\.trimmed).filter { !$0.isEmpty }
    } write: { tags, _ in
        JSON(tags.map(JSON.init))
    }

    fileprivate static let paths = ValueKind<String>(form: .text) { json, reader in
        let path = try json.asText().trimmed
        return path.isEmpty ? nil : FilePath.join(reader.folder(of: json), path)
    } write: { path, _ in
        JSON(path)
    }.list()
}

extension ValueKind<Card.Back> {
    fileprivate static let back: ValueKind = ValueKind(form: .oneOf([.text, .object { .card }])) { json, reader in
        guard reader.values.label.isEmpty else {
            throw Failure(.invalidValue, "a back cannot have a back", hint: "remove it")
        }
        if let path = json.string { return .file(FilePath.join(reader.folder(of: json), path.trimmed)) }
        return .card(try CardReader.side(json, label: reader.label, log: reader.log))
    } write: { back, nested in
        switch back {
        case .card(let card): nested(card.values)
        case .file(let path): JSON(path)
        }
    }
}

extension ValueKind<[String: Element]> {
    /// What is wrong inside a style is told where it is used, since that settles which keys it may have.
    fileprivate static let styles: ValueKind = ValueKind(form: .map(.object { .anyElement })) { json, reader in
        let log = ReadingLog(reader.log.origin)
        return try json.asStyles().reduce(into: [:]) { styles, style in
            styles[style.key] = log.keepingPlaceholders(if: true) {
                CardReader.element(style.value, label: "", log: log)
            }
        }
    } write: { styles, nested in
        JSON(byName: styles.mapValues { nested($0.values) })
    }
}

extension JSON {
    /// The members of `styles`, each of which is an object.
    package func asStyles() throws -> [Member] {
        let hint = #"write {"title": {"fontSize": 48}}"#
        guard let members else { throw mismatch("styles by name", hint) }
        if let odd = members.first(where: { $0.value.members == nil }) {
            throw odd.value.mismatch("the keys of the style \(odd.key.quoted)", hint)
        }
        return members
    }
}
