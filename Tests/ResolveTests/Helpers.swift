import CardPressFormats
import CardPressResolve
import CardPressSupport
import CardPressTestSupport

/// One input, opened and with all its cards resolved.
struct Opened {
    let folder: TemporaryFolder
    let file: DeckFile
    let cards: [ResolvedCard]

    init(_ name: String, among files: [String: String], options: ReadingOptions = ReadingOptions()) throws {
        try self.init(name, in: TemporaryFolder(files), options: options)
    }

    init(_ name: String, in folder: TemporaryFolder, options: ReadingOptions = ReadingOptions(), root: String? = nil) {
        self.folder = folder
        file = DeckFile(folder[name], options: options, files: FileSource(root: root.map { folder[$0] }))
        cards = file.pendingCards().map { $0.resolve() }
    }

    /// A template with these keys, and its data.
    init(
        template keys: String, data: String, dataName: String = "d.csv", and others: [String: String] = [:],
        options: ReadingOptions = ReadingOptions()
    ) throws {
        let files = ["t.json": #"{"data": "\#(dataName)", \#(keys)}"#, dataName: data]
        try self.init("t.json", among: files.merging(others) { own, _ in own }, options: options)
    }

    /// A card with these keys and no data, in `a.json`.
    init(card keys: String, and others: [String: String] = [:], options: ReadingOptions = ReadingOptions()) throws {
        try self.init("a.json", among: others.merging(["a.json": "{\(keys)}"]) { _, own in own }, options: options)
    }

    /// What the texts on the front of each card show.
    var words: [[String]] { cards.map { $0.front?.words ?? [] } }

    /// The problems of the file and of its cards, with paths from the folder.
    var messages: [String] {
        (file.diagnostics + cards.flatMap(\.diagnostics)).map { short($0.description) }
    }

    /// The files that each card needs.
    var neededPaths: [[String]] {
        cards.map { $0.files.filter(\.isNeeded).map { short($0.path) } }
    }

    func short(_ text: String) -> String {
        text.replacing(FilePath.resolved(folder.path) + "/", with: "").replacing(folder.path + "/", with: "")
    }
}

extension ResolvedFace {
    /// At any depth.
    var texts: [ResolvedText] { elements.flatMap(\.texts).map(\.text) }

    /// The keys of each text, with those that it inherits.
    var textKeys: [Element] { elements.flatMap(\.texts).map(\.keys) }

    /// What each text shows, without its markup.
    var words: [String] {
        texts.map { $0.spans.map(\.markup.text).joined() }
    }
}

extension ResolvedElement {
    fileprivate var texts: [(text: ResolvedText, keys: Element)] {
        switch content {
        case .text(let text): [(text, keys)]
        case .group(let children): children.flatMap(\.texts)
        case .image, .shape, .refused: []
        }
    }
}
