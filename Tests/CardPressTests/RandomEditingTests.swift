import CardPress
import CardPressTestSupport
import Foundation
import Testing

/// Cards as people type them are edited in Swift and saved through a store.
struct RandomEditingTests {
    private let renderer: Renderer

    init() throws {
        renderer = try makeRenderer { $0.allowed = [.textCut] }
    }

    @Test(arguments: 1...120) func aCardReadsBackAsEditedAndEqualCardsDrawAlike(seed: UInt64) throws {
        var maker = TypedCards(random: Seeded(state: seed))
        let folder = try TemporaryFolder(["a.json": maker.card()])
        try folder.write("a.jpg", sample("halves.jpg"))
        let store = try CardStore(folder: folder.path)

        let before = try store.card(id: "a")
        var edited = before
        for _ in 0..<maker.pick([1, 2, 6]) {
            maker.edit(&edited)
        }
        try store.update(edited)
        let reread = try CardStore(folder: folder.path).card(id: "a")
        var coded = try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(edited))
        coded.folder = folder.path

        #expect(reread == edited)
        #expect(coded == edited)
        #expect(try folder.text("a.json").hasPrefix("// mine\n"))
        let picture = try renderer.png(edited)
        #expect(try [renderer.png(reread), renderer.png(coded)] == [picture, picture])
        #expect(try renderer.render(Deck(paths: [folder["a.json"]])).next()?.pictures[.front]?.bytes == picture)
        // An edit that shows must be seen by equality too.
        #expect(try before != edited || renderer.png(before) == picture)
    }

    @Test(arguments: 1...60) func cardsThatAreSpelledOtherwiseAreEqualAndDrawAlike(seed: UInt64) throws {
        let cards = try [0, 1].map { spelling in
            var maker = TypedCards(random: Seeded(state: seed), spelling: spelling)
            return try Card(json: maker.card().replacing("a.jpg", with: "halves.jpg"), folder: samples)
        }
        #expect(cards[0].jsonText != cards[1].jsonText)
        #expect(cards[0] == cards[1])
        #expect(try renderer.png(cards[0]) == renderer.png(cards[1]))
    }
}

private struct TypedCards {
    /// Each has two spellings of the same.
    private static let ofAny = [
        [#""opacity": 0.5"#, #""Opacity": "50%""#],
        [
            #""transform": {"size": [30, 20], "rotation": 9}"#,
            #""transform": {"Rotation": {"degrees": 9}, "size": {"x": 30, "y": "20px"}}"#,
        ],
        [#""border": {"color": "red", "width": 2}"#, ##""border": {"width": "2", "color": "#f00"}"##],
        [#""shadow": {"radius": 2}"#, #""shadow": [{"radius": 2.0}]"#],
        [#""style": "faded""#, #""style": ["faded"]"#],
        [#""mine": [1]"#, #""mine": [1,]"#],
    ]
    private static let ofText = [
        [#""textColor": "navy""#, #""TEXTCOLOR": "rgb(0 0 128)""#],
        [#""fontWeight": 700"#, #""fontWeight": "bold""#],
        [#""padding": 3"#, #""padding": [3, 3]"#],
        [#""alignment": "left""#, #""alignment": "Left""#],
    ]

    var random: Seeded
    /// Which spelling to take. Without one it takes any.
    var spelling: Int?
    private var idCount = 0

    init(random: Seeded, spelling: Int? = nil) {
        self.random = random
        self.spelling = spelling
    }

    mutating func card() -> String {
        let styles = #""styles": {"faded": {"opacity": 0.3, "blur": "{{n}}"}}, "variables": {"n": 1}"#
        let size = spelled([#""size": [60, 40]"#, #""size": "60x40""#])
        return "// mine\n" + object([size, styles, "\"elements\": " + elements(depth: 0)] + some(of: Self.ofText))
    }

    mutating func edit(_ card: inout Card) {
        switch pick([0, 1, 2, 2, 2, 2]) {
        case 0: card.backgroundColor = pick([nil, .white, .linear([.black, .white], angle: 90)])
        case 1: card.variables["n"] = pick([0, 2])
        default: edit(&card.elements)
        }
    }

    mutating func pick<Value>(_ values: [Value]) -> Value {
        values[Int.random(in: values.indices, using: &random)]
    }

    private mutating func edit(_ elements: inout [Element]) {
        idCount += 1
        let new = TextElement("é \"/", color: .black).with(\.id, "new \(idCount)")
        guard !elements.isEmpty else { return elements.append(new) }

        let index = pick(Array(elements.indices))
        switch pick(Array(0...12)) {
        case 0: elements.insert(new, at: index)
        case 1: elements.remove(at: index)
        case 2: elements.append(elements.remove(at: index))
        case 3: elements[index].opacity = pick([1, 0.5])
        case 4: elements[index].transform.rotation = pick([0, 30])
        case 5: elements[index].border = pick([nil, Border(), Border(color: .white)])
        case 6: elements[index].shadow.append(Shadow(radius: 1, offset: [2, 2]))
        case 7: elements[index].style = pick([[], ["faded"]])
        case 8: elements[index].effects.saturation = pick([0, 1])
        case _ where elements[index].kind == .group: edit(&elements[index].elements)
        case _ where elements[index].kind == .text: elements[index].text = pick(["Owl", "{{n}}", ""])
        default: elements[index].cornerRadius = pick([nil, 6])
        }
    }

    private mutating func elements(depth: Int) -> String {
        "[" + joined((0..<pick([1, 2, 3])).map { _ in element(depth: depth) }) + "]"
    }

    private mutating func element(depth: Int) -> String {
        let own =
            switch pick(depth < 2 ? [0, 1, 2, 3] : [0, 1, 2]) {
            case 0: [#""text": "Eel""#] + some(of: Self.ofText)
            case 1: [#""image": "a.jpg""#]
            case 2: [spelled([#""shape": "circle""#, #""shape": "Circle""#])]
            default: ["\"elements\": " + elements(depth: depth + 1)] + some(of: Self.ofText)
            }
        return object(own + some(of: Self.ofAny))
    }

    private mutating func some(of keys: [[String]]) -> [String] {
        keys.compactMap { pick([true, false, false]) ? spelled($0) : nil }
    }

    private mutating func spelled(_ spellings: [String]) -> String {
        let any = pick(spellings)
        return spelling.map { spellings[$0] } ?? any
    }

    private mutating func object(_ members: [String]) -> String {
        let shuffled = members.shuffled(using: &random)
        return "{" + joined(spelling == 0 ? members : shuffled) + "}"
    }

    private mutating func joined(_ parts: [String]) -> String {
        parts.map { pick(["", " ", "\n  ", " /* a */ ", " // b\n"]) + $0 }.joined(separator: ",")
            + pick(["", ",", "\n"])
    }
}
