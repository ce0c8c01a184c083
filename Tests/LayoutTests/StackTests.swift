import Testing

/// Stacks in which all fits.
struct StackTests {
    @Test(
        arguments: [
            ("start", [0, 50]), ("center", [55, 105]), ("end", [110, 160]),
            ("space-between", [0, 160]), ("space-around", [27.5, 132.5]), ("space-evenly", [36.7, 123.3]),
        ] as [(String, [Double])])
    func spareRoomGoesWhereItIsTold(justification: String, lefts: [Double]) throws {
        let row = Sketch.row(.box(40, 10), .box(40, 10)).with(#""gap": 10, "justifyContent": "\#(justification)""#)
        #expect(try row.laidOut().leafBoxes.map { $0[0] } == lefts)
    }

    @Test(
        arguments: [
            ("stretch", [[0, 0, 40, 100], [40, 0, 10, 30]]),
            ("start", [[0, 0, 40, 20], [40, 0, 10, 30]]),
            ("center", [[0, 40, 40, 20], [40, 35, 10, 30]]),
            ("end", [[0, 80, 40, 20], [40, 70, 10, 30]]),
            ("baseline", [[0, 14, 40, 20], [40, 0, 10, 30]]),
        ] as [(String, [[Double]])])
    func elementsAreAlignedAcross(alignment: String, boxes: [[Double]]) throws {
        #expect(try Sketch.row(.text(), .box(10, 30)).aligned(alignment).laidOut().leafBoxes == boxes)
    }

    @Test(
        arguments: [
            (.text(), [40, 20]),
            (.text("AAAAAA AAAAAA"), [200, 40]),
            (.text().with(#""padding": [10, 5]"#), [60, 30]),
            (.image, [40, 20]),
            (.image.sized(#""auto", 30"#), [60, 30]),
            (.image.sized(#"30, "auto""#), [30, 15]),
            (.image.with(#""minSize": ["auto", 40]"#), [80, 40]),
            (.image.with(#""maxSize": [20, "auto"]"#), [20, 10]),
            (.image.growing, [200, 100]),
            (.shape, [0, 0]),
            (.line, [2, 2]),
            (.box(10, 10).with(#""minSize": [30, "auto"], "maxSize": [20, 5]"#), [30, 5]),
        ] as [(Sketch, [Double])])
    func autoFollowsTheContent(child: Sketch, size: [Double]) throws {
        #expect(try Sketch.column(child).aligned("start").laidOut().leafBoxes == [[0, 0] + size])
    }

    @Test(
        arguments: [
            (.row(.box(20, 10).growing, .box(20, 10).with(#""grow": 3"#)), [60, 140]),
            (.row(.box(20, 10).with(#""grow": 0.25"#), .box(20, 10)), [60, 20]),
            (.row(.box(20, 10).growing.with(#""maxSize": [30, "auto"]"#), .box(20, 10).growing), [30, 170]),
        ] as [(Sketch, [Double])])
    func growingSharesTheSpareRoom(row: Sketch, widths: [Double]) throws {
        #expect(try row.laidOut().leafBoxes.map { $0[2] } == widths)
    }

    @Test func whatDoesNotFitStartsAnotherRow() throws {
        let row = Sketch.row(.box(90, 20), .box(90, 20), .box(90, 20)).with(#""wrap": true, "gap": 10"#)
        #expect(try row.laidOut().leafBoxes == [[0, 0, 90, 20], [100, 0, 90, 20], [0, 55, 90, 20]])
    }

    @Test func aColumnWrapsAtItsGreatestHeight() throws {
        let column = Sketch.column(.box(10, 20), .box(10, 20), .box(10, 20))
            .with(#""wrap": true, "maxSize": ["auto", 50]"#).auto
        #expect(try column.laidOut().leafBoxes == [[90, 30, 10, 20], [90, 50, 10, 20], [100, 30, 10, 20]])
    }

    @Test func theBaselineOfARowThatWrapsIsInItsFirstLine() throws {
        let inner = Sketch.row(.box(50, 30), .text().with(#""alignSelf": "baseline""#))
            .with(#""wrap": true"#).sized(#"50, "auto""#)
        #expect(try Sketch.row(.text(), inner).aligned("baseline").laidOut().leafBoxes.first == [0, 14, 40, 20])
    }

    @Test func anOffsetMovesNothingElse() throws {
        let moved = Sketch.shape.with(#""transform": {"size": [10, 10], "offset": [3, 4], "rotation": 45}"#)
        #expect(try Sketch.column(moved, .box(10, 10)).laidOut().leafBoxes == [[3, 4, 10, 10], [0, 10, 10, 10]])
    }

    @Test func aPositionedElementLeavesTheFlow() throws {
        let badge = Sketch.text().with(#""transform": {"position": [50, 50]}"#)
        let column = Sketch.column(badge, .box(10, 10)).with(#""gap": 7, "padding": 5"#)
        #expect(try column.laidOut().leafBoxes == [[55, 55, 40, 20], [5, 5, 10, 10]])
    }

    @Test func aPercentageOfAnAutoHeightIsAuto() throws {
        let column = Sketch.column(.column(.text().sized(#""auto", "50%""#), .text()))
        #expect(try column.laidOut().leafBoxes == [[0, 0, 200, 20], [0, 20, 200, 20]])
    }
}
