import CardPress
import CardPressTestSupport
import Testing

/// Whatever numbers a program sets, drawing gives pixels, and what can be saved reads back the same.
struct ExtremeNumberTests {
    private let renderer: Renderer

    init() throws {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        options.allowed = [.textCut, .missingGlyph, .unknownFont]
        renderer = try Renderer(options: options)
    }

    @Test(arguments: 1...150) func noNumberTraps(seed: UInt64) throws {
        var maker = ExtremeCards(seed: seed)
        for content in [maker.image(), maker.text(), maker.shape()] {
            let card = maker.card(showing: content)
            #expect(try renderer.bitmap(card).rgba.count == 48 * 40 * 4)
            if let reopened = try? Card(json: card.jsonText) { #expect(reopened == card) }
        }
    }

    @Test(arguments: 1...300) func noNumberTrapsInAGroup(seed: UInt64) throws {
        var maker = ExtremeCards(seed: seed)
        let group = maker.group(depth: 2)
        var card = maker.card(showing: group)
        card.arrangement = maker.arrangement()
        #expect(try renderer.bitmap(card).rgba.count == 48 * 40 * 4)
    }

    @Test(arguments: 1...300) func noNumberTrapsInArt(seed: UInt64) throws {
        var maker = ExtremeCards(seed: seed)
        for content in [maker.pattern(), maker.form()] {
            let card = maker.artCard(showing: content)
            do {
                #expect(try renderer.bitmap(card).rgba.count == 48 * 40 * 4)
            } catch let error as CardError where card.elements[0].border?.dash.isEmpty == false {
                #expect(error.diagnostics.filter { $0.severity == .error }.map(\.code) == [.limitExceeded])
            }
        }
    }

    @Test(arguments: 1...300) func noNumberTrapsInAnEffect(seed: UInt64) throws {
        var maker = ExtremeCards(seed: seed)
        let content = seed.isMultiple(of: 3) ? maker.group(depth: 1) : maker.image()
        var card = maker.card(showing: content)
        card.snaps = true
        card.elements[0].effects = maker.effects()
        #expect(try renderer.bitmap(card).rgba.count == 48 * 40 * 4)
    }

    @Test(arguments: [nil, Arrangement.Axis.vertical, .horizontal])
    func theDeepestGroupsFitTheStackOfATask(axis: Arrangement.Axis?) async throws {
        var element = Element(.text(TextElement("Deep")))
        for _ in 0..<128 {
            var group = GroupElement([element], arrangement: Arrangement(stack: axis, alignItems: .baseline))
            group.clips = true
            element = Element(.group(group))
        }
        let card = Card(size: CardSize(width: 48, height: 40), elements: [element])
        let bitmap = try await Task.detached { [renderer] in try renderer.bitmap(card) }.value
        #expect(bitmap.width == 48)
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

    mutating func pattern() -> Element.Content {
        var image = ImageElement(.file(samples + "/halves.jpg"), contentMode: pick([.tile, .tile, .fill]))
        image.tileSize = pick([nil, sides()])
        image.capInsets = pick([nil, nil, Padding(top: 1, left: 2)])
        image.interpolation = pick(ImageElement.Interpolation.allCases)
        image.cornerRadii = CornerRadii(topLeft: length(), topRight: length(), bottomLeft: length())
        return .image(image)
    }

    mutating func form() -> Element.Content {
        let points = pick([.min, 0, 3, 9, .max])
        let data = pick(["M0 0h1", "M0 0A1e9 1e-9 7 1 0 1 1z", "M0 0C9 9-9 9 1e-300 0"])
        let form = pick([
            ShapeElement.Form.line, .star(points: points), .polygon(points: points), .path(VectorPath(data)),
        ])
        let gradient = Paint.Gradient([.white, .black], course: .radial(center: [number(), number()]), dithers: true)
        return .shape(ShapeElement(form, color: .gradient(gradient)))
    }

    mutating func artCard(showing content: Element.Content) -> Card {
        var card = card(showing: content)
        card.cornerRadii.bottomLeft = length()
        card.elements[0].border?.dash = pick([[], [length()], [length(), length()]])
        return card
    }

    mutating func group(depth: Int) -> Element.Content {
        let children = (0..<pick([0, 2, 3, 4])).map { _ in child(depth: depth) }
        var group = GroupElement(children, arrangement: arrangement(), panel: panel())
        group.clips = pick([false, true])
        return .group(group)
    }

    mutating func effects() -> Effects {
        var effects = Effects()
        effects.tint = pick([nil, paint()])
        effects.duotone = pick([nil, Effects.Duotone(dark: .clear, light: Color(hex: 0xFF8000, alpha: number()))])
        effects.saturation = number()
        effects.brightness = number()
        effects.contrast = number()
        effects.blur = pick([0, length()])
        effects.mask = pick([nil, child(depth: 0)])
        effects.blendMode = pick(Effects.BlendMode.allCases)
        return effects
    }

    mutating func arrangement() -> Arrangement {
        Arrangement(
            stack: pick([nil, .vertical, .horizontal]),
            gap: length(),
            alignItems: pick(Arrangement.Alignment.allCases),
            justifyContent: pick(Arrangement.Justification.allCases),
            wraps: pick([false, true]),
            padding: padding())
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

    private mutating func child(depth: Int) -> Element {
        var pill = TextElement("Ab c")
        pill.padding = padding()
        pill.panel = panel()
        var line = ShapeElement(.rectangle)
        line.form = .line
        let inner = depth > 0 ? group(depth: depth - 1) : shape()

        var element = Element(pick([image(), text(), .text(pill), .shape(line), inner, inner]))
        element.flex = Flex(grow: pick([0, number()]), minSize: sides(), maxSize: sides())
        element.transform.size = pick([nil, sides()])
        element.transform.position = pick([nil, nil, nil, pair()])
        element.transform.anchor = pick(Transform.Anchor.allCases)
        element.border = pick([nil, Border(color: paint(), width: length())])
        return element
    }

    private mutating func padding() -> Padding {
        pick([Padding(0), Padding(top: length(), right: length(), bottom: length(), left: length())])
    }

    private mutating func panel() -> Panel {
        Panel(paint(), frame: pick(Frame.allCases), cornerRadius: length())
    }

    private mutating func sides() -> Pair { Pair(pick([.auto, length()]), pick([.auto, length()])) }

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
