import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport
import Testing

/// Which strips two cards have in common. The canvas is five strips high.
struct StripTests {
    static let canvas = PixelRect(width: 40, height: 80)
    static let panel = DrawItem.box(Rect(x: 2, y: 2, width: 36, height: 76), .color(blue))

    /// A bar that lies within one strip.
    static func bar(inStrip index: Int, _ brush: Brush = .color(black)) -> DrawItem {
        .box(Rect(x: 5, y: Double(index * 16 + 4), width: 30, height: 8), brush)
    }

    static func clip(to rect: Rect, rows: Range<Int> = 0..<80) -> DrawItem {
        DrawItem(.clip(Figure(Outline(rect)), area: PixelRect(columns: 0..<40, rows: rows)))
    }

    func list(_ items: [DrawItem], background: Pixel = white) -> DrawList {
        DrawList(canvas: Self.canvas, background: background, items: items)
    }

    func changedStrips(from old: DrawList, to new: DrawList) -> [Int] {
        (0..<5).filter { old.strips[$0].digest != new.strips[$0].digest }
    }

    func changedStrips(from old: [DrawItem], to new: [DrawItem]) -> [Int] {
        changedStrips(from: list(old), to: list(new))
    }

    @Test func stripsCoverTheCanvasAndTheLastMayBeShort() {
        let list = DrawList(canvas: PixelRect(width: 3, height: 35), background: white, items: [])
        #expect(list.strips.map(\.rows) == [0..<16, 16..<32, 32..<35])
    }

    @Test(arguments: 0...4) func aChangedChildChangesOnlyItsOwnStrip(depth: Int) {
        func card(_ color: Pixel) -> [DrawItem] {
            (0..<depth).reduce([Self.bar(inStrip: 2, .color(color))]) { items, _ in
                [.group([Self.panel] + items + [Self.bar(inStrip: 4)])]
            }
        }
        #expect(changedStrips(from: card(red), to: card(black)) == [2])
    }

    @Test func aChangedItemChangesOnlyTheColumnsThatItReaches() {
        func digests(_ color: Pixel) -> [Digest] {
            let list = list([Self.panel, .box(Rect(x: 12, y: 4, width: 5, height: 8), .color(color))])
            return [0..<10, 10..<20, 20..<40].map { list.digest(of: list.strips[0], in: $0) }
        }
        #expect(zip(digests(red), digests(black)).map(==) == [true, false, true])
    }

    @Test func aChildThatGrowsItsGroupLeavesTheOtherStrips() {
        let first = Self.bar(inStrip: 0)
        #expect(changedStrips(from: [.group([first])], to: [.group([first, Self.bar(inStrip: 3)])]) == [3])
    }

    @Test func opacityChangesTheStripsWhereTheGroupHasSomething() {
        let bars = [Self.bar(inStrip: 0), Self.bar(inStrip: 3)]
        #expect(changedStrips(from: [.group(bars, opacity: 100)], to: [.group(bars, opacity: 101)]) == [0, 3])
    }

    @Test func aGroupWithNothingInAStripIsAbsentFromIt() {
        let group = DrawItem.group([.group([Self.bar(inStrip: 0), Self.bar(inStrip: 4)])])
        #expect(changedStrips(from: [Self.panel], to: [Self.panel, group]) == [0, 4])
    }

    @Test func theSameLeavesInOtherGroupsAreAnotherStrip() {
        let under = Self.bar(inStrip: 1, .color(red))
        let over = Self.bar(inStrip: 1)
        let arrangements: [[DrawItem]] = [
            [under, over],
            [over, under],
            [.group([under, over])],
            [.group([under]), over],
            [under, .group([over])],
            [.group([under]), .group([over])],
            [.group([.group([under]), over])],
            [.group([under, .group([over])])],
        ]
        #expect(Set(arrangements.map { list($0).strips[1].digest }).count == arrangements.count)
    }

    @Test func aClipInAGroupCountsOnlyWhereItHasPaintToErase() {
        let bar = Self.bar(inStrip: 1)
        let clip = Self.clip(to: Rect(x: 0, y: 70, width: 9, height: 9))
        #expect(changedStrips(from: [.group([bar])], to: [.group([bar, clip])]) == [1])
        #expect(changedStrips(from: [.group([bar])], to: [.group([clip, bar])]) == [])
    }

    @Test func aClipOnTheCanvasCountsThroughoutItsArea() {
        let clip = Self.clip(to: Rect(x: 0, y: 0, width: 9, height: 9), rows: 0..<40)
        #expect(changedStrips(from: [], to: [clip]) == [0, 1, 2])
    }

    @Test func aShadowIsOneLeaf() {
        func shadow(_ color: Pixel) -> [DrawItem] {
            let casters = [Self.bar(inStrip: 0, .color(color)), Self.bar(inStrip: 2)]
            return [DrawItem(.shadow(casters, deviation: 0.5, color: black))]
        }
        #expect(changedStrips(from: shadow(0x8000_0000), to: shadow(0x4000_0000)) == [0, 1, 2])
    }

    @Test func whatAnOpaqueBandHidesDoesNotCount() {
        let band = DrawItem.box(Rect(x: 0, y: 10, width: 40, height: 38))
        let plain = list([band], background: red)
        #expect(changedStrips(from: plain, to: list([.group([Self.panel]), band])) == [0, 3, 4])
    }

    @Test(arguments: [
        DrawItem.box(Rect(x: 0.5, y: 0, width: 40, height: 80)),
        .box(Rect(x: 0, y: 0, width: 40, height: 80), .color(0xFE00_0000)),
        .group([.box(Rect(x: 0, y: 0, width: 40, height: 80))]),
    ])
    func aCoverThatLetsAnythingThroughHidesNothing(cover: DrawItem) {
        #expect(changedStrips(from: [cover], to: [Self.bar(inStrip: 2), cover]) == [2])
    }

    @Test func plainStripsAreEqualWhereverTheyLie() {
        let digests = list([.group([Self.bar(inStrip: 0), Self.bar(inStrip: 3)])]).strips.map(\.digest)
        #expect(digests[1] == digests[2])
        #expect(digests[1] == digests[4])
        #expect(digests[1] != list([], background: red).strips[1].digest)
    }

    @Test func neighboursThatShowTheSameAreJoined() {
        #expect(list([Self.panel]).joinedStrips.map(\.rows) == [0..<64, 64..<80])
        #expect(list([Self.bar(inStrip: 0)]).joinedStrips.map(\.rows) == [0..<16, 16..<32, 32..<64, 64..<80])
    }

    @Test func cardsJoinAlikeWhateverLiesAbove() {
        let first = list([Self.panel, Self.bar(inStrip: 0)]).joinedStrips
        let second = list([Self.panel, Self.bar(inStrip: 1)]).joinedStrips
        #expect(first[2].rows == 32..<64)
        #expect(first[2].digest == second[2].digest)
    }

    @Test func theStripsOfAWideCanvasStayApart() {
        let wide = DrawList(canvas: PixelRect(width: 4000, height: 32), background: white, items: [])
        #expect(wide.joinedStrips.count == 2)
    }

    @Test func onlyTheStripsThatTilesCrossShowAPattern() throws {
        var tile = try CountedPicture(color: red).picture
        tile.sampling.repeats = true
        let tiles = Self.bar(inStrip: 1, .picture(tile, Affine()))
        let strips = list([.group([Self.panel, .group([tiles])])]).strips
        #expect(strips.map(\.showsPattern) == [false, true, false, false, false])
    }

    @Test(arguments: [1, 3]) func onlyTheLeavesOfWantedStripsAreMade(jobs: Int) throws {
        let wanted = try CountedPicture(color: red)
        let unwanted = try CountedPicture(color: blue)
        let photos = [
            Self.bar(inStrip: 1, .picture(wanted.picture, Affine())),
            Self.bar(inStrip: 3, .picture(unwanted.picture, Affine())),
        ]
        let list = list([.group([Self.panel, .group(photos)])])

        _ = try Painter().pixels(of: Array(list.strips[0...2]), in: list, jobs: jobs)
        #expect(wanted.decodings == 1)
        #expect(unwanted.decodings == 0)
    }

    @Test(arguments: [1, 3]) func aLeafThatCannotBeMadeFailsThePainting(jobs: Int) {
        let failure = Failure(.other, "it is damaged")
        let picture = Picture(digest: .zero, width: 4, height: 4, isOpaque: true, mostReduction: 1) { _ in
            throw failure
        }
        let list = list([.group([Self.panel, Self.bar(inStrip: 1, .picture(picture, Affine()))])])
        #expect(throws: failure) { try Painter().pixmap(of: list, jobs: jobs) }
    }
}
