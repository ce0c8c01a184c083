import CardPressGeometry
import CardPressPrinting
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Cut lines and folds. Pages are looked at with 100 pixels an inch.
struct CuttingTests {
    @Test func aCutLineLiesOnATokensOutlineAndItsBleedAroundThat() throws {
        let deck = try DeckFolder(cards: [
            #""size": ["2in", "2in"], "bleed": "0.25in", "frame": "circle", "backgroundColor": "lime""#
        ])
        var options = PrintOptions(paper: .card)
        options.drawsCutLines = true
        let page = try deck.pages(options)[0]

        // The page is 250 pixels square, and the line is a circle of radius 100 about its middle.
        var radii: [Double] = []
        for y in 0..<page.height {
            radii += (0..<page.width).filter { page[$0, y].y < 250 }.map {
                Point(Double($0) - 124.5, Double(y) - 124.5).length
            }
        }
        #expect(radii.count > 500)
        #expect(radii.allSatisfy { abs($0 - 100) < 1.5 })
        #expect([page[125, 5], page[45, 45], page[25, 25]] == [.green, .green, .white])
    }

    @Test func aCutLineRoundsTheCornersThatThePictureLeavesSquare() throws {
        let deck = try DeckFolder(cards: [#""size": "poker", "cornerRadius": "1in", "backgroundColor": "black""#])
        var options = PrintOptions(paper: .card)
        options.drawsCutLines = true
        let page = try deck.pages(options)[0]
        #expect((27...31).contains { page[$0, $0].x > 60 })
        #expect([page[5, 5].x, page[50, 50].x] == [0, 0])
    }

    @Test(arguments: [0, 10])
    func aFoldedBackLandsBehindItsFrontTheRightWayUp(bleed: Int) throws {
        let deck = try DeckFolder(numbered: 2, keys: #""bleed": "\#(Double(bleed) / 100)in","#)
        var options = PrintOptions(paper: .letter)
        options.folds = true
        let pages = try deck.pages(options)
        #expect(pages.count == 1)

        for number in 1...2 {
            let front = pages[0].box(of: .front(number))
            let back = pages[0].box(of: .back(number))
            #expect(back.isNear([front[0] + 250 + 2 * bleed, front[1], front[2], front[3]], by: 3))
            // The band lies along the top of both.
            let bandMiddle = front[1] + (bleed > 0 ? bleed + 17 : -17)
            #expect([front, back].map { pages[0][$0[0] + 100, bandMiddle] } == [.green, .green])
        }
        #expect(try deck.folder.run("qpdf --qdf deck.pdf -").bytes.ranges(of: "] 0 d".utf8).count >= 2)
    }

    @Test func aTurnedCardHasATurnedPage() throws {
        let deck = try DeckFolder(numbered: 1)
        deck.rendering.rotation = .right
        let page = try deck.pages(PrintOptions(paper: .card))[0]
        #expect(page.box(of: .green).isNear([315, 0, 35, 250], by: 2))
    }
}
