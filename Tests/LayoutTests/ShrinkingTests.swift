import Testing

/// Stacks in which not all fits.
struct ShrinkingTests {
    @Test(
        arguments: [
            // What grows gives way first, down to its `minSize`.
            (.column(.text(), .text("A", 100).growing), [20, 80]),
            (.column(.text("A", 60).growing.with(#""minSize": ["auto", 50]"#), .text("A", 60)), [50, 50]),
            (.column(.row(.text("A", 80), .text("A", 40)).growing, .box(10, 60)), [40, 20]),
            (.column(.group(.text("A", 80)).growing, .box(10, 60)), [40]),
            (.column(.group(.text("A", 80).auto).growing, .box(10, 60)), [40]),
            // In a row, texts wrap before they shrink.
            (.row(.text("AA AA AA"), .box(150, 10)), [20]),
            // So do columns that wrap.
            (.row(.column(.text("A", 60), .text("A", 60)).with(#""wrap": true"#)), [60, 60]),
            // All shrink by one factor, each no further than its `minFontSize`.
            (.column(.text("A", 80), .column(.text("A", 40), .text("A", 80))), [40, 20, 40]),
            (.row(.text("AAAAA", 20), .text("AAAAA", 60)), [10, 30]),
            (.column(.text("A", 80).with(#""minFontSize": 70"#), .text("A", 80)), [70, 30]),
            // In a column, a text fits itself to the width.
            (.column(.text("AAAAAAAAAA", 40), .text()), [20, 20]),
        ] as [(Sketch, [Double])])
    func textsTakeTheLargestSizesThatFit(stack: Sketch, fontSizes: [Double]) throws {
        let layout = try stack.laidOut()
        #expect(layout.fontSizes == fontSizes)
        #expect(layout.diagnostics.isEmpty)
    }

    @Test func growingElementsGiveWayInProportionToTheirSize() throws {
        let column = Sketch.column(.box(10, 80).growing, .box(10, 120).with(#""grow": 5"#))
        #expect(try column.laidOut().leafBoxes.map { $0[3] } == [40, 60])
    }

    @Test func anImageThatGivesWayKeepsItsProportion() throws {
        let column = Sketch.column(.image.growing, .box(10, 90)).aligned("start")
        #expect(try column.laidOut().leafBoxes.first == [0, 0, 20, 10])
    }

    @Test(
        arguments: [
            (.column(.text(), .box(10, 120)), "25 px too high", [5]),
            (.row(.box(210, 130)), "10 px too wide and 30 px too high", []),
            (.row(.text().sized("100, 50"), .box(150, 10)), "50 px too wide", [20]),
        ] as [(Sketch, String, [Double])])
    func whatStillOverflowsIsAWarning(stack: Sketch, excess: String, fontSizes: [Double]) throws {
        let layout = try stack.with(#""id": "rules""#).laidOut()
        let expected = #"group "rules": the stack's elements are \#(excess) for its box"#
        #expect(layout.diagnostics.map { $0.message.contains(expected) } == [true])
        #expect(layout.fontSizes == fontSizes)
    }

    @Test func theBaselineOfAShrunkStackIsThatOfItsShrunkText() throws {
        let row = Sketch.row(.text(), .column(.text("A", 80)).sized("80, 40")).aligned("baseline")
        #expect(try row.laidOut().leafBoxes.first == [0, 16, 40, 20])
    }

    @Test func fortyNestedStacksShrinkByOneFactor() throws {
        let nested = (1..<40).reduce(Sketch.column(.text("A", 50))) { inner, _ in .column(.text("A", 50), inner) }
        let layout = try nested.laidOut(cardKeys: #""minFontSize": 1"#)
        #expect(layout.fontSizes == Array(repeating: 2.5, count: 40))
    }
}
