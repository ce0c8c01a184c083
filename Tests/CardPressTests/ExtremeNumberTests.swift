import CardPress
import TestSupport
import Testing

/// Whatever numbers a program sets, drawing gives pixels, and what can be saved reads back the same.
struct ExtremeNumberTests {
    @Test(arguments: 1...150) func noNumberTraps(seed: UInt64) throws {
        var maker = ExtremeCards(seed: seed)
        var options = Renderer.Options()
        options.usesSystemFonts = false
        let renderer = try Renderer(options: options)

        for content in [maker.image(), maker.text(), maker.shape()] {
            let card = maker.card(showing: content)
            #expect(try renderer.bitmap(card).rgba.count == 48 * 40 * 4)
            if let reopened = try? Card(json: card.jsonText) { #expect(reopened == card) }
        }
    }
}

private struct ExtremeCards {
    private static let finite = [0, 1, -1, 0.001, 1e-300, 0.5, 7, 30, 30, 55, 1e4, 1e9, -1e9, 1e18, 1e300]

    private var random: Seeded
    private let numbers: [Double]

    /// Half of the cards have only numbers that JSON can hold.
    init(seed: UInt64) {
        random = Seeded(state: seed)
        numbers = seed.isMultiple(of: 2) ? Self.finite + [.infinity, .nan] : Self.finite
    }

    mutating func image() -> Element.Content {
        var image = ImageElement(.file(samples + "/halves.jpg"))
        image.contentMode = pick(ImageElement.ContentMode.allCases)
        image.frame = pick(Frame.allCases)
        image.focus = [number(), number()]
        image.cornerRadius = length()
        return .image(image)
    }

    mutating func text() -> Element.Content {
        var text = TextElement("Ab سل 🎲 c\nd", color: paint())
        text.fontSize = pick([nil, length(), length()])
        text.minFontSize = length()
        text.lineHeight = number()
        text.letterSpacing = number()
        return .text(text)
    }

    mutating func shape() -> Element.Content {
        .shape(ShapeElement(pick(Frame.allCases), color: paint(), cornerRadius: length()))
    }

    mutating func card(showing content: Element.Content) -> Card {
        var element = Element(content)
        element.transform.offset = pick([[0, 0], [0, 0], [0, 0], pair()])
        element.transform.size = pair()
        element.transform.rotation = number()
        element.border = pick([nil, Border(color: paint(), width: length())])
        element.shadow = pick([nil, Shadow(radius: length(), offset: pair())])

        var card = Card(size: CardSize(width: 48, height: 40), background: paint(), elements: [element])
        card.cornerRadius = length()
        return card
    }

    private mutating func pick<Value>(_ values: [Value]) -> Value {
        values[Int.random(in: values.indices, using: &random)]
    }

    private mutating func number() -> Double { pick(numbers) }

    private mutating func length() -> Length {
        let unit = pick([Length.pixels, Length.pixels, Length.percent, Length.inches])
        return unit(number())
    }

    private mutating func pair() -> Pair { Pair(length(), length()) }

    private mutating func paint() -> Paint {
        let color = Color(red: number(), green: 0, blue: 1, alpha: number())
        return .linear([.white, color], angle: number(), stops: [number(), number()])
    }
}
