import CardPress
import CardPressTestSupport
import Testing

/// Whatever numbers a program sets, drawing gives pixels, or else says which value is wrong.
struct ExtremeNumberTests {
    private let renderer: Renderer

    init() throws {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        options.allowed = [.textCut, .missingGlyph, .unknownFont]
        renderer = try Renderer(options: options)
    }

    /// Most of the cards must be drawn, or little would be tested.
    private func expectNoTrap(_ make: (inout ExtremeCards) -> Card) throws {
        var drawn = 0
        for seed: UInt64 in 1...300 {
            var maker = ExtremeCards(seed: seed)
            let card = make(&maker)
            let bitmap: Bitmap
            do {
                bitmap = try renderer.bitmap(card)
            } catch let error as CardError {
                let codes = Set(error.diagnostics.filter { $0.severity == .error }.map(\.code))
                #expect(codes.isSubset(of: maker.keepsToRanges ? [.limitExceeded] : [.limitExceeded, .invalidValue]))
                continue
            }
            #expect(bitmap.rgba.count == 48 * 40 * 4)
            // What can be drawn must be read back, so an error here fails the test.
            #expect(try Card(json: card.jsonText) == card)
            drawn += 1
        }
        #expect(drawn > 200)
    }

    @Test func noNumberTrapsInAnImage() throws { try expectNoTrap { $0.card(showing: $0.image()) } }
    @Test func noNumberTrapsInAText() throws { try expectNoTrap { $0.card(showing: $0.text()) } }
    @Test func noNumberTrapsInAShape() throws { try expectNoTrap { $0.card(showing: $0.shape()) } }
    @Test func noNumberTrapsInAPattern() throws { try expectNoTrap { $0.artCard(showing: $0.pattern()) } }
    @Test func noNumberTrapsInAPath() throws { try expectNoTrap { $0.artCard(showing: $0.form()) } }

    @Test func noNumberTrapsInAGroup() throws {
        try expectNoTrap { $0.arranging($0.card(showing: $0.group(depth: 2))) }
    }

    @Test func noNumberTrapsInAnEffect() throws {
        try expectNoTrap { maker in
            let content = maker.pick([true, false, false]) ? maker.group(depth: 1) : maker.image()
            return maker.card(showing: content).with(\.snap, true).with(\.elements[0].effects, maker.effects())
        }
    }

    @Test(arguments: [nil, Arrangement.Axis.vertical, .horizontal])
    func theDeepestGroupsFitTheStackOfATask(axis: Arrangement.Axis?) async throws {
        var element = Element(.text(TextElement("Deep")))
        for _ in 0..<128 {
            var group = GroupElement(stack: axis) { element }.with(\.clip, true)
            if axis != nil { group.alignItems = .baseline }
            element = Element(.group(group))
        }
        let card = Card(size: CardSize(width: 48, height: 40), elements: [element])
        let bitmap = try await Task.detached { [renderer] in try renderer.bitmap(card) }.value
        #expect(bitmap.width == 48)
    }
}

private struct ExtremeCards {
    private static let finite = [0, 1, -1, 0.001, 1e-300, 0.5, 7, 30, 30, 55, 1e4, 1e9, -1e9, 1e18, 1e300]

    /// Otherwise a key may get any number at all.
    let keepsToRanges: Bool
    private var random: Seeded

    init(seed: UInt64) {
        random = Seeded(state: seed)
        keepsToRanges = !seed.isMultiple(of: 8)
    }

    mutating func image() -> Element.Content {
        var image = ImageElement(samples + "/halves.jpg", contentMode: pick(ImageElement.ContentMode.allCases))
        image.frame = frame()
        image.focus = fractions()
        image.cornerRadius = CornerRadii(size())
        return .image(image)
    }

    mutating func text() -> Element.Content {
        var text = TextElement("Ab سل 🎲 c\nd", color: paint(), fontSize: pick([nil, size(), size()]))
        text.minFontSize = size()
        text.lineHeight = number(in: 0.1...10)
        text.letterSpacing = number(in: -1...10)
        return .text(text)
    }

    mutating func shape() -> Element.Content {
        .shape(ShapeElement(pick(Shape.allCases), color: paint(), cornerRadius: CornerRadii(size())))
    }

    mutating func pattern() -> Element.Content {
        var image = ImageElement(samples + "/halves.jpg", contentMode: pick([.tile, .tile, .fill]))
        image.tileSize = pick([nil, Pair(.auto, .pixels(number(in: 1e-300...1e300)))])
        image.capInsets = pick([nil, nil, Padding(top: 1, left: 2)])
        image.interpolation = pick(ImageElement.Interpolation.allCases)
        image.cornerRadius = CornerRadii(topLeft: size(), topRight: size(), bottomLeft: size())
        return .image(image)
    }

    mutating func form() -> Element.Content {
        let paint = Paint.gradient(.init([.white, .black], course: .radial(center: fractions()), dithers: true))
        let data = pick(["M0 0h1", "M0 0A1e9 1e-9 7 1 0 1 1z", "M0 0C9 9-9 9 1e-300 0"])
        var regular = ShapeElement(pick([.star, .polygon]), color: paint)
        regular.points = pick(keepsToRanges ? [3, 9, 1000] : [.min, 0, .max])
        return .shape(pick([regular, ShapeElement(.line, color: paint), ShapeElement(VectorPath(data), color: paint)]))
    }

    mutating func artCard(showing content: Element.Content) -> Card {
        var card = card(showing: content)
        card.cornerRadius?.bottomLeft = size()
        card.elements[0].border?.dash = pick([[], [size()], [size(), size()]])
        return card
    }

    mutating func group(depth: Int) -> Element.Content {
        let children = (0..<pick([0, 2, 3, 4])).map { _ in child(depth: depth) }
        return .group(arranging(GroupElement { children }).with(\.panel, panel()).with(\.clip, pick([false, true])))
    }

    mutating func effects() -> Effects {
        var effects = Effects()
        effects.tint = pick([nil, paint()])
        effects.duotone = pick([nil, Duotone(dark: .clear, light: Color(hex: 0xFF8000, alpha: number(in: -1e300...1)))])
        effects.saturation = number(in: 0...100)
        effects.brightness = number(in: 0...100)
        effects.contrast = number(in: 0...100)
        effects.blur = pick([0, size()])
        effects.mask = pick([nil, child(depth: 0)])
        effects.blendMode = pick(BlendMode.allCases)
        return effects
    }

    mutating func arranging<Owner: HasArrangement & HasPanel>(_ given: Owner) -> Owner {
        var owner = given
        owner.stack = pick([nil, .vertical, .horizontal])
        owner.gap = size()
        owner.alignItems = pick(Arrangement.Alignment.allCases)
        owner.justifyContent = pick(Arrangement.Justification.allCases)
        owner.wrap = pick([false, true])
        owner.padding = padding()
        return owner
    }

    mutating func card(showing content: Element.Content) -> Card {
        var element = Element(content)
        element.transform.offset = pick([[0, 0], [0, 0], [0, 0], point()])
        element.transform.size = Pair(size(), size())
        element.transform.rotation = number()
        element.border = pick([nil, Border(color: paint(), width: size())])
        element.shadow = pick([[], [Shadow(radius: size(), offset: point())]])

        var card = Card(size: CardSize(width: 48, height: 40), background: paint(), elements: [element])
        card.cornerRadius = CornerRadii(size())
        return card
    }

    mutating func pick<Value>(_ values: [Value]) -> Value {
        values[Int.random(in: values.indices, using: &random)]
    }

    private mutating func child(depth: Int) -> Element {
        let pill = TextElement("Ab c").with(\.padding, padding()).with(\.panel, panel())
        let inner = depth > 0 ? group(depth: depth - 1) : shape()

        var element = Element(pick([image(), text(), .text(pill), .shape(ShapeElement(.line)), inner, inner]))
        element.grow = pick([0, number(in: 0...1e9)])
        element.minSize = sides()
        element.maxSize = sides()
        element.transform.size = pick([nil, sides()])
        element.transform.position = pick([nil, nil, nil, point()])
        element.transform.anchor = pick(Transform.Anchor.allCases)
        element.border = pick([nil, Border(color: paint(), width: size())])
        return element
    }

    private mutating func padding() -> Padding {
        pick([0, Padding(top: size(), right: size(), bottom: size(), left: size())])
    }

    private mutating func panel() -> Panel { Panel(paint(), frame: frame(), cornerRadius: CornerRadii(size())) }
    private mutating func frame() -> Frame { .shape(pick(Shape.frames)) }
    private mutating func sides() -> Pair { Pair(pick([.auto, size()]), pick([.auto, size()])) }
    private mutating func point() -> Pair { Pair(length(number()), length(number())) }
    private mutating func fractions() -> SIMD2<Double> { [number(in: 0...1), number(in: 0...1)] }
    private mutating func size() -> Length { length(number(in: 0...1e300)) }

    private mutating func length(_ value: Double) -> Length {
        Length(value, pick([.pixels, .pixels, .percent, .inches]))
    }

    private mutating func number(in range: ClosedRange<Double> = -1e300...1e300) -> Double {
        guard keepsToRanges else { return pick(Self.finite + [.infinity, .nan]) }
        return pick(Self.finite.filter(range.contains) + [range.lowerBound, range.upperBound])
    }

    private mutating func paint() -> Paint {
        let color = Color(red: number(in: -1e300...1), green: 0, blue: 1, alpha: number(in: -1e300...1))
        return .linear([.white, color], angle: number(), stops: [number(in: 0...1), number(in: 0...1)].sorted())
    }
}
