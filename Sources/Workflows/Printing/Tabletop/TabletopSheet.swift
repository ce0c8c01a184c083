import CardPressBatch
import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// A deck for Tabletop Simulator: sheets of faces and of backs, and the saved object that refers to them.
package struct TabletopSheet: Sheet {
    package let drawer: ThumbnailDrawer
    private let folder: String
    private let name: String
    /// It ends in a slash.
    private let baseURL: String
    private let engine: RenderEngine
    private let options: RenderOptions
    private let grid: TabletopGrid
    private var waiting = WaitingCards<TabletopPage.Card>()
    private var savedObject: SavedObject
    private var writtenPaths: [String] = []

    /// Without a `baseURL` the sheets are named by their place on this disk.
    package init(
        folder: String,
        name: String,
        baseURL: String?,
        plan: Plan,
        engine: RenderEngine,
        options: RenderOptions
    ) throws {
        try Files.makeFolder(folder)
        let base = baseURL ?? FilePath.link(toFolder: folder)
        self.folder = folder
        self.name = name
        self.baseURL = base.hasSuffix("/") ? base : base + "/"
        self.engine = engine
        self.options = options
        grid = TabletopGrid(cardCount: plan.cardCount)
        drawer = ThumbnailDrawer(sides: Side.allCases, sizing: .atMost(grid.largestCard), engine: engine)
        savedObject = SavedObject(name: name)
    }

    package mutating func add(_ drawn: DrawnCard<Thumbnail>) throws {
        let pictures = drawn.faces.map(\.picture)
        let card = TabletopPage.Card(summary: drawn.summary, front: pictures[0], back: pictures.dropFirst().first)
        let full = waiting.add(card) { [grid] _ in grid.capacity }
        if let full { try writePage(of: full) }
    }

    package mutating func finish() throws -> [String] {
        for cards in waiting.groups {
            try writePage(of: cards)
        }
        guard !savedObject.isEmpty else { throw Failure.emptySheet }

        let path = FilePath.join(folder, "\(name).tts.json")
        try OutputFile.write(savedObject.json.written() + "\n", to: path)
        return writtenPaths + [path]
    }

    private mutating func writePage(of cards: [TabletopPage.Card]) throws {
        let page = TabletopPage(cards, grid: grid)
        let number = savedObject.nextSheetNumber
        let faceURL = try write(page.faces, named: "\(name)-faces-\(number).png")
        let backURL = try write(page.backs, named: "\(name)-backs-\(number).png")

        let customDeck = SavedObject.CustomDeck(
            faceURL: faceURL,
            backURL: backURL,
            columns: page.columns,
            rows: page.rows,
            shape: page.shape,
            hasUniqueBacks: page.hasUniqueBacks)
        savedObject.add(customDeck, showing: cards.map(\.summary))
    }

    /// Returns the URL at which the game will look for the picture.
    private mutating func write(_ montage: Montage, named file: String) throws -> String {
        let path = FilePath.join(folder, file)
        try montage.write(to: path, engine: engine, options: options)
        writtenPaths.append(path)
        return baseURL + FilePath.link(to: file)
    }
}
