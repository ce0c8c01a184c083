import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import CardPressTextFormats

/// A red card of 8 × 8 pixels.
let redCard = #"{"size": [8, 8], "backgroundColor": "red"}"#

/// A folder `deck` with a template, its data, its back and its image `p.png`.
/// By default it has the five cards A to E, with the tags x and y in turn.
func deckFolder(rows: String = "n,t\nA,x\nB,y\nC,x\nD,y\nE,x") throws -> TemporaryFolder {
    let folder = try TemporaryFolder([
        "deck/t.json": """
        {"data": "d.csv", "name": "{{n}}", "tags": "{{t}}", "size": [90, 70], "back": "back.json",
         "elements": [{"image": "p.png"}, {"text": "{{n}} {{t}}"}]}
        """,
        "deck/d.csv": rows,
        "deck/back.json": #"{"elements": [{"text": "{{t}}"}]}"#,
    ])
    try folder.write("deck/p.png", Bitmap.noise.png())
    return folder
}

/// A file that the template `a.json` needs in a way that only resolving its card shows.
enum IndirectFile: CaseIterable {
    /// The card Fox, whose element a lookup gives, and which shows `Fox.png`.
    case lookedUpImage
    /// The card Fox, whose font `f.ttf` is named by a key in another spelling.
    case respelledFont
    /// The card Fox, whose image `j.csv` names.
    case joined
    /// The same through a lookup.
    case lookupFile
    /// The card Fox, which shows `Fox.png` as long as there is no `new.png`.
    case preferredImage

    func makeFolder() throws -> TemporaryFolder {
        let folder = try TemporaryFolder(["a.json": card, "d.csv": "n\nFox", "j.csv": "n,art\nFox,Fox.png"])
        try folder.write("Fox.png", Bitmap.noise.png())
        try folder.write("other.png", Bitmap(4, 4) { _, _ in .blue }.png())
        try folder.write("f.ttf", sample("block.ttf"))
        return folder
    }

    /// A line of shell that gives the file another content in one step.
    var change: String {
        switch self {
        case .lookedUpImage: "mv other.png Fox.png"
        case .joined, .lookupFile: "sed -i s/Fox.png/other.png/ j.csv"
        case .preferredImage: "mv other.png new.png"
        case .respelledFont: "cp '\(project)/Fonts/NotoSerif-Regular.ttf' other.ttf; mv other.ttf f.ttf"
        }
    }

    private var card: String {
        let keys =
            switch self {
            case .lookedUpImage: #""lookups": {"art": {"Fox": {"image": "Fox.png"}}}, "elements": ["{{n | art}}"]"#
            case .joined: #""join": {"data": "j.csv", "on": "n"}, "elements": [{"image": "{{art}}"}]"#
            case .lookupFile: #""lookups": {"art": "j.csv"}, "elements": [{"image": "{{n | art}}"}]"#
            case .preferredImage: #""elements": [{"image": ["new.png", "{{n}}.png"]}]"#
            case .respelledFont: #""elements": [{"text": "A", "text_font": "f.ttf"}]"#
            }
        return #"{"data": "d.csv", "name": "{{n}}", "size": [40, 24], \#(keys)}"#
    }
}

/// A line of shell that waits for a condition. It gives up after a minute, so that a broken test ends.
func waiting(until condition: String) -> String {
    "SECONDS=0; until \(condition) || ((SECONDS > 60)); do sleep 0.005; done"
}

extension ShellRun {
    /// What `--json` printed.
    func json() throws -> JSON {
        try JSON(parsing: bytes)
    }
}

extension JSON {
    /// The value at a path of keys and indices, such as `cards.0.name`.
    subscript(path path: String) -> JSON? {
        var found: JSON? = self
        for step in path.split(separator: ".") {
            if let index = Int(step) {
                found = found?.items?.dropFirst(index).first
            } else {
                found = found?[String(step)]
            }
        }
        return found
    }

    /// The value at `path` in each card of a result.
    func ofEachCard(_ path: String) -> [String?] {
        (self["cards"]?.items ?? []).map { $0[path: path]?.text }
    }
}
