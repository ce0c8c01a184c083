import CardPressRendering
import CardPressResolve
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport

/// A template in a folder of its own, which names its files in a random few of the ways that there are.
struct RandomTemplate {
    /// Each is an element, in which IMAGE and FONT stand for a file's name or for a placeholder that gives one.
    private static let elements = [
        #"{"image": "IMAGE"}"#,
        #"{"Image": "IMAGE", "if": "{{flag}}"}"#,
        #"{"image": "IMAGE", "unless": "{{flag}}", "opacity": 0.5}"#,
        #""{{n | parts}}""#,
        #"{"text": "A<img src='IMAGE'>", "mark_up": true}"#,
        #"{"text": "{{{rules}}}"}"#,
        #"{"text": "A :icon:"}"#,
        #"{"text": "A", "text_font": "FONT"}"#,
        #"{"text": "<span font='FONT'>A</span>", "markup": true}"#,
        #"{"stack": "vertical", "textFont": "FONT", "elements": [{"text": "A"}, {"image": "IMAGE", "grow": 1}]}"#,
        #"{"each": ["a.png", "art/{{n}}.png"], "image": "{{item}}", "opacity": 0.5}"#,
        #"{"style": "included"}"#,
        #"{"style": "given", "with": {"file": "IMAGE"}}"#,
        #"{"text": "A", "textFont": "BlockPlain-Regular"}"#,
    ]
    private static let images = ["a.png", "art/b.png", "e\u{301}.png", "c.png", "data/c.png"]
    private static let fonts = ["a.ttf", "fonts/b.ttf"]
    private static let imageNames = ["a.png", "art/b.png", "\u{E9}.png", "{{art}}", "art/{{n}}.png", "{{n | files}}"]
    private static let fontNames = fonts + ["{{font}}"]
    private static let rows = """
        n,art,font,flag,rules
        One,c.png,a.ttf,yes,<img src=a.png>
        Two,a.png,fonts/b.ttf,,<span font=a.ttf>A</span>

        """

    let folder: TemporaryFolder
    private var random: Seeded

    init(seed: UInt64) throws {
        random = Seeded(state: seed)
        folder = try TemporaryFolder(["data/rows.csv": Self.rows])
        for name in Self.images + ["art/One.png", "art/Two.png"] {
            try writeImage(name)
        }
        for name in Self.fonts {
            try folder.write(name, sample("block.ttf"))
        }
        try writeBack()
        try writeTheme()

        let back = pick([#""backs/back.json""#, #"{"elements": \#(someElements())}"#, "null"])
        let template = """
            {"include": "art/theme.json", "data": "data/rows.csv", "name": "{{n}}", "size": [60, 40], "back": \(back),
             "fonts": \(pick([#"["fonts"]"#, #"["a.ttf"]"#])), "icons": {":icon:": "\(pick(Self.imageNames))"},
             "lookups": {"files": {"One": "a.png", "Two": "art/b.png"},
                         "parts": {"One": {"image": "art/b.png"}, "Two": {"text": "A", "Text Font": "a.ttf"}}},
             "elements": \(someElements())}
            """
        try folder.write("t.json", template.utf8)
    }

    /// Those that its cards need, with links and `..` resolved.
    var listedFiles: [String] {
        let deck = DeckFile(folder["t.json"], options: ReadingOptions(), files: FileSource())
        let files = deck.pendingCards().flatMap { $0.resolve().files }.filter(\.isNeeded)
        return Set(files.map { FilePath.resolved($0.path) }).sorted()
    }

    /// Gives a file another content. Of a folder of fonts, it is the font inside.
    mutating func change(_ path: String) throws {
        let name = String(path.dropFirst(folder.path.count + 1))
        switch FilePath.suffix(of: name) {
        case "png": try writeImage(name)
        case "json": try name.hasPrefix("art") ? writeTheme() : writeBack()
        case "csv": try folder.write(name, Self.rows.replacing("yes", with: "").utf8)
        case "ttf": try folder.write(name, sample("block-variable.ttf"))
        default: try change(path + "/b.ttf")
        }
    }

    mutating func pick(_ choices: [String]) -> String {
        choices[Int.random(in: choices.indices, using: &random)]
    }

    /// Each has a quarter of the card, so that none hides another.
    private mutating func someElements() -> String {
        let elements = ["[0, 0]", "[30, 0]", "[0, 20]", "[30, 20]"].map { corner in
            pick(Self.elements)
                .replacing("IMAGE", with: pick(Self.imageNames))
                .replacing("FONT", with: pick(Self.fontNames))
                .replacing(/^\{/, with: #"{"transform": {"position": \#(corner), "size": [30, 20]}, "#)
        }
        return "[" + elements.joined(separator: ", ") + "]"
    }

    private mutating func writeBack() throws {
        let image = pick(["../a.png", "../art/{{n}}.png"])
        let opacity = Double.random(in: 0.1...1, using: &random)
        let back = #"{"elements": [{"image": "\#(image)", "opacity": \#(opacity)}, {"text": ":icon:"}]}"#
        try folder.write("backs/back.json", back.utf8)
    }

    private mutating func writeTheme() throws {
        let opacity = Double.random(in: 0.1...1, using: &random)
        let included = #"{"image": "\#(pick(["b.png", "{{n}}.png"]))", "opacity": \#(opacity)}"#
        try folder.write(
            "art/theme.json", #"{"styles": {"included": \#(included), "given": {"image": "{{file}}"}}}"#.utf8)
    }

    private mutating func writeImage(_ name: String) throws {
        let color = RGBA.random(in: 0...255, using: &random) | .black
        try OutputFile.write([Bitmap(3, 2) { _, _ in color }.png()], to: storedPath(of: name))
    }

    private func storedPath(of name: String) throws -> String {
        try Files.makeFolder(FilePath.folder(of: folder[name]))
        return FileSource().storedPath(of: folder[name])
    }
}
