import CardPressDrawing
import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressScene
import Testing

/// Scenes made by hand, on a white card of 40 × 40.
struct SceneTests {
    static let white: Pixel = 0xFFFF_FFFF
    static let black: Pixel = 0xFF00_0000

    /// A black square about the origin.
    func square(_ side: Double) -> SceneNode {
        let rect = Rect(centred: [side, side])
        return .path(ScenePath(Outline(rect), paint: ScenePaint(.color(.black), over: rect)))
    }

    func group(_ children: [SceneNode], id: Int? = nil, change: (inout SceneGroup) -> Void = { _ in }) -> SceneNode {
        var group = SceneGroup(children: children)
        if let id {
            group.element = PlacedElement(
                id: ElementID(index: id), kind: .shape, size: [10, 10], rotation: 0, text: nil)
        }
        change(&group)
        return .group(group)
    }

    func draw(
        _ nodes: [SceneNode],
        background: Color = .white,
        cornerRadius: Double = 0,
        scale: Double = 1,
        surface: CardDrawing.Surface = .screen,
        showsGuides: Bool = false
    ) throws -> CardDrawing {
        let metrics = try CardMetrics(size: CardSize(width: 40, height: 40), dpi: 300, ownBleed: 0)
        let scene = CardScene(
            metrics: metrics, background: .color(background), edge: .rectangle(Radii(repeating: cornerRadius)),
            nodes: nodes)
        return CardDrawing(
            scene, on: try Canvas(metrics, scale: .scale(scale)), surface: surface, showsGuides: showsGuides)
    }

    func pixel(_ x: Int, _ y: Int, of drawing: CardDrawing) throws -> Pixel {
        let pixmap = try Painter().pixmap(of: drawing.list, jobs: 1)
        return withExtendedLifetime(pixmap) { pixmap.row(y)[x] }
    }

    @Test(arguments: [1, 3]) func nestedGroupsMoveTogetherAtAnyScale(scale: Int) throws {
        let inner = group([square(4)], id: 1) { $0.transform = Affine(translation: [10, 0]) }
        let outer = group([square(2), inner], id: 0) { $0.transform = Affine(degrees: 90) }
        let drawing = try draw([outer], scale: Double(scale))

        #expect(drawing.elements.map(\.placed.id.index) == [0, 1])
        #expect(
            drawing.elements[1].bounds == PixelRect(columns: 18 * scale..<22 * scale, rows: 28 * scale..<32 * scale))
        #expect(drawing.elements[0].bounds.rows == 19 * scale..<32 * scale)
        #expect(try pixel(20 * scale, 30 * scale, of: drawing) == Self.black)
    }

    @Test func aGroupFadesAsOne() throws {
        let drawing = try draw([group([square(10), square(20)]) { $0.opacity = 0.5 }])
        #expect(try pixel(20, 20, of: drawing) == 0xFF7F_7F7F)
        #expect(try pixel(11, 11, of: drawing) == 0xFF7F_7F7F)
    }

    @Test func aPlainGroupNeedsNoLayerAndAnInvisibleOneNothing() throws {
        #expect(try draw([group([square(1), square(2)])]).list.items.count == 2)
        #expect(try draw([group([square(1)]) { $0.opacity = 0 }]).list.items.isEmpty)
    }

    @Test func aShadowIsCastByWhatTheClipLeavesAndDoesNotTurn() throws {
        let node = group([square(30)]) { group in
            group.transform = Affine(degrees: 90)
            group.clips = [Outline(Rect(centred: [4, 4]))]
            group.shadows = [SceneShadow(color: .black, radius: 0, offset: [10, 0])]
        }
        let drawing = try draw([node])
        #expect(
            try [20, 25, 30, 35].map { try pixel($0, 20, of: drawing) } == [
                Self.black, Self.white, Self.black, Self.white,
            ])
    }

    @Test func aMaskIsNoneOfTheElements() throws {
        let mask = group([group([square(4)], id: 4)], id: 3)
        let drawing = try draw([group([square(10)], id: 2) { $0.mask = mask }])
        #expect(drawing.elements.map(\.placed.id.index) == [2])
        #expect(drawing.maskElements.map(\.id.index) == [3, 4])
        #expect(drawing.elements[0].bounds == PixelRect(columns: 18..<22, rows: 18..<22))
    }

    @Test func cornersAreRoundOnScreenAndSquareOnPaper() throws {
        #expect(try pixel(0, 0, of: draw([], cornerRadius: 10)) == 0)
        #expect(try pixel(0, 0, of: draw([], cornerRadius: 10, surface: .paper)) == Self.white)
    }

    @Test func paperShowsThroughAClearBackground() throws {
        #expect(try draw([], background: Color(hex: 0, alpha: 0.2), surface: .paper).list.background == 0xFFCC_CCCC)
    }

    @Test func guidesMarkTheTrimInRedAndBoxesInMagenta() throws {
        let drawing = try draw([group([], id: 0)], showsGuides: true)
        #expect(try pixel(0, 20, of: drawing) == 0xFF00_00FF)
        #expect(try pixel(15, 20, of: drawing) == 0xFFFF_00FF)
    }
}
