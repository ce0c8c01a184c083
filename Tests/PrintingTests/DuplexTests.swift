import CardPressGeometry
import CardPressModel
import CardPressPrinting
import CardPressTestCards
import Testing

/// Pages are looked at with 100 pixels an inch, where a poker card is 250 × 350.
struct DuplexTests {
    /// Enough cards for two leaves of letter paper.
    struct Run {
        let size: String
        let count: Int
        let perPage: Int
        let isLandscape: Bool
    }

    static let runs = [
        Run(size: #""poker""#, count: 13, perPage: 9, isLandscape: false),
        Run(size: #""index""#, count: 7, perPage: 4, isLandscape: true),
    ]

    @Test(arguments: PrintOptions.Duplex.allCases, runs)
    func backsMeetTheirFronts(edge: PrintOptions.Duplex, run: Run) throws {
        let deck = try DeckFolder(numbered: run.count, size: run.size)
        let pages = try deck.pages(PrintOptions(paper: .letter, duplex: edge))
        try #require(pages.count == 4)
        let width = pages[0].width
        let height = pages[0].height
        try #require((width > height) == run.isLandscape)

        let turnsSideways = (edge == .long) != run.isLandscape
        for number in 1...run.count {
            let leaf = (number - 1) / run.perPage
            let front = pages[2 * leaf].box(of: .front(number))
            let back = pages[2 * leaf + 1].box(of: .back(number))

            // The box leaves out the band, so it is only in the right place if the back is the right way up.
            var expected = front
            if turnsSideways {
                expected[0] = width - front[0] - front[2]
            } else {
                expected[1] = height - front[1] - front[3]
            }
            #expect(back.isNear(expected, by: 2), "card \(number)")
        }
    }

    @Test(arguments: [(PrintOptions.Duplex.long, "DuplexFlipLongEdge"), (.short, "DuplexFlipShortEdge")])
    func thePrintDialogIsToldTheEdge(edge: PrintOptions.Duplex, name: String) throws {
        let deck = try DeckFolder(numbered: 1)
        try deck.makePDF(PrintOptions(paper: .letter, duplex: edge))
        #expect(try deck.folder.read("deck.pdf").contains(Array(name.utf8)))
    }

    @Test(arguments: [Side.front, .back])
    func oneSideGivesJustItsPages(side: Side) throws {
        let options = PrintOptions(paper: .letter, duplex: .long)
        let both = try DeckFolder(numbered: 10).pages(options)
        let deck = try DeckFolder(numbered: 10)
        deck.selection.sides = [side]
        let expected = side == .front ? [both[0], both[2]] : [both[1], both[3]]
        #expect(try deck.pages(options).map(\.rgba) == expected.map(\.rgba))
        #expect(try !deck.folder.read("deck.pdf").contains(Array("/Duplex".utf8)))
    }

    @Test func sizesAreGroupedAndABacksBleedStaysInItsCell() throws {
        let deck = try DeckFolder(cards: [
            #""size": "poker", "back": {"bleed": "5mm", "backgroundColor": "red"}"#,
            #""size": "mini", "back": {"bleed": "5mm", "backgroundColor": "lime"}"#,
            #""size": "poker", "back": {"bleed": "5mm", "backgroundColor": "blue"}"#,
        ])
        var options = PrintOptions()
        options.duplex = .long
        let pages = try deck.pages(options)

        try #require(pages.count == 4)
        #expect(abs(pages[1].box(of: .red)[2] - 250) <= 2)
        #expect(abs(pages[1].box(of: .blue)[2] - 250) <= 2)
    }

    @Test func theBackOffsetShiftsRightAndDown() throws {
        let deck = try DeckFolder(cards: [#""size": "poker", "back": {"backgroundColor": "blue"}"#])
        var options = PrintOptions(paper: .letter, duplex: .long)
        options.backOffset = [.points(7.2), .points(14.4)]
        let back = try deck.pages(options)[1].box(of: .blue)
        #expect(back.isNear([560, 45, 250, 350], by: 1))
    }

    @Test func aBackOfAnotherSizeIsScaledWithAWarning() throws {
        let deck = try DeckFolder(cards: [#""size": "poker", "back": {"size": [50, 70], "backgroundColor": "blue"}"#])
        let back = try deck.pages(PrintOptions(paper: .letter, duplex: .long))[1].box(of: .blue)
        #expect(back.isNear([550, 25, 250, 350], by: 1))
        #expect(deck.summaries[0].diagnostics.map(\.severity) == [.warning])
        #expect(deck.messages.joined().contains("the back has another size than the front"))
    }
}
