import CardPressPrinting
import CardPressTestCards
import CardPressTestSupport
import Testing

/// What all three kinds of sheet have in common.
struct SheetTests {
    enum Kind: CaseIterable {
        case pdf
        case contact
        case tabletop
    }

    @discardableResult
    func make(_ kind: Kind, of deck: DeckFolder) throws -> [String] {
        switch kind {
        case .pdf: try deck.makePDF(PrintOptions())
        case .contact: try deck.makeContactSheet()
        case .tabletop: try deck.makeTabletopDeck()
        }
    }

    @Test(arguments: Kind.allCases)
    func everyCardIsHeardOfInOrderAndOneThatFailsStopsNothing(kind: Kind) throws {
        let deck = try DeckFolder(cards: [
            #""name": "a", "size": "mini""#,
            #""name": "b", "size": [0.1, 0.1]"#,
            #""name": "c", "size": "mini", "count": 0"#,
        ])
        #expect(try !make(kind, of: deck).isEmpty)
        #expect(deck.summaries.map(\.title) == ["a", "b", "c"])
        #expect(deck.summaries.map(\.hasFailed) == [false, true, false])
    }

    @Test(arguments: Kind.allCases)
    func aSheetWithoutCardsIsRefused(kind: Kind) throws {
        let deck = try DeckFolder(cards: [#""size": "mini", "count": 0"#])
        #expect(message { try make(kind, of: deck) }.contains("there is no card to put on the sheet"))
    }

    @Test(arguments: Kind.allCases)
    func theNumberOfThreadsChangesNoByte(kind: Kind) throws {
        let deck = try DeckFolder(numbered: 3)
        let contents = try [1, 4].map { jobs in
            deck.rendering.jobs = jobs
            let names = try make(kind, of: deck).map { String($0.trimmingPrefix(deck.folder.path)) }
            return try names.map(deck.folder.read)
        }
        #expect(contents[0] == contents[1])
    }

    @Test func aListenerThatThrowsEndsTheRunWithNothingWritten() throws {
        let deck = try DeckFolder(numbered: 3)
        #expect(throws: CancellationError.self) {
            try deck.make(.contact, at: "all.png") { throw CancellationError() }
        }
        #expect(!deck.folder.list().contains("all.png"))
    }
}
