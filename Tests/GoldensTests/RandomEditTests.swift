import CardPressFormats
import CardPressGoldens
import CardPressModel
import CardPressTestCards
import CardPressTestSupport
import Testing

struct RandomEditTests {
    @Test(arguments: [1, 2, 3] as [UInt64]) func theFirstChangeIsTheEdit(seed: UInt64) throws {
        let recorder = try Recorder()
        var editor = RandomEditor(seed: seed)
        var failures = 0
        var misses: [String] = []
        while failures < 100 {
            let card = editor.card()
            var edited = card
            let edit = editor.edit(&edited.elements, at: "")
            try recorder.record(card)
            guard let comparison = try recorder.check(edited).comparison, !comparison.isMatch else { continue }

            failures += 1
            let first = comparison.changes.first
            if first?.kind != edit.kind || first?.path != edit.path {
                misses.append("\(edit): \(comparison.description)")
            }
        }
        #expect(misses.count <= 2, "\(misses)")
    }
}

/// Makes cards of nested groups and stacks, with few words and colours so that elements are often alike.
private struct RandomEditor {
    private static let words = ["Owl", "Eel", "2", "Draw a card.", "It sees all that moves at night."]
    private static let colors = [0xCC0000, 0x008800, 0x0000CC, 0x333333].map { Paint.color(Color(hex: $0)) }

    private var random: Seeded
    private var idCount = 0

    init(seed: UInt64) {
        random = Seeded(state: seed)
    }

    mutating func card() -> Card {
        var card = Card(size: CardSize(width: 140, height: 140), elements: elements(depth: 0))
        card.stack = axis()
        return card
    }

    /// Changes one thing at some depth, and says what it was and where. `prefix` is the path up to these elements.
    mutating func edit(_ elements: inout [Element], at prefix: String) -> (kind: ElementChange.Kind, path: String) {
        let index = number(0...elements.count - 1)
        let path = "\(prefix)elements[\(index)]"
        if !elements[index].elements.isEmpty, number(0...2) > 0 {
            return edit(&elements[index].elements, at: path + ".")
        }

        switch number(0...7) {
        case 0:
            elements.insert(element(depth: 1), at: index)
            return (.added, path)
        case 1:
            elements.remove(at: index)
            return (.removed, path)
        case 2:
            elements[index].transform.offset = [length(21...40), length(-20...20)]
            return (.moved, path)
        case 3:
            elements[index].transform.size = [length(61...90), length(41...60)]
            return (.resized, path)
        case 4:
            elements[index].opacity = 0.5
            return (.style, path)
        default:
            return (edit(&elements[index]), path)
        }
    }

    private mutating func edit(_ element: inout Element) -> ElementChange.Kind {
        switch element.kind {
        case .text:
            guard number(0...1) == 0 else { return edit(&element.textStyle) }
            element.text = pick(Self.words)
            return .text
        case .image:
            element.image = .file(samples + "/" + pick(["halves.jpg", "quarters.jpg", "linear.png"]))
            return .image
        case .group:
            guard number(0...1) == 0 else { return edit(&element.textStyle) }
            element.padding = Padding(length(3...9))
            return .style
        default:
            element.content = .shape(ShapeElement(pick([.circle, .diamond, .rectangle]), color: pick(Self.colors)))
            return .style
        }
    }

    private mutating func edit(_ style: inout TextStyle) -> ElementChange.Kind {
        let kind = pick([ElementChange.Kind.font, .fontSize, .style])
        switch kind {
        case .font: style.textFont = pick(["serif", "Inter Bold"])
        case .fontSize: style.fontSize = length(17...30)
        default: style.textColor = pick(Self.colors)
        }
        return kind
    }

    private mutating func elements(depth: Int) -> [Element] {
        (0..<number(1...4)).map { _ in element(depth: depth) }
    }

    private mutating func element(depth: Int) -> Element {
        var element = Element(content(depth: depth))
        if element.kind == .shape || number(0...1) == 0 { element.transform.size = [length(15...60), length(10...40)] }
        if number(0...2) == 0 { element.transform.offset = [length(-20...20), length(-20...20)] }
        if number(0...6) == 0 { element.transform.rotation = Double(number(-40...40)) }
        if number(0...3) == 0 {
            idCount += 1
            element.id = "e\(idCount)"
        }
        return element
    }

    private mutating func content(depth: Int) -> Element.Content {
        switch number(0...(depth < 3 ? 5 : 3)) {
        case 0:
            return .shape(ShapeElement(pick([.circle, .rectangle]), color: pick(Self.colors)))
        case 1:
            return .image(ImageElement(.file(samples + "/" + pick(["halves.jpg", "quarters.jpg"]))))
        case 2, 3:
            var text = TextElement(pick(Self.words))
            text.fontSize = pick([nil, length(9...16)])
            return .text(text)
        default:
            let children = elements(depth: depth + 1)
            var group = GroupElement(stack: axis()) { children }
            if let color = pick([nil, pick(Self.colors)]) { group.textColor = color }
            return .group(group)
        }
    }

    private mutating func axis() -> Arrangement.Axis? { pick([nil, .vertical, .horizontal]) }
    private mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }
    private mutating func length(_ range: ClosedRange<Int>) -> Length { .pixels(Double(number(range))) }
    private mutating func pick<Value>(_ values: [Value]) -> Value { values[number(0...values.count - 1)] }
}
