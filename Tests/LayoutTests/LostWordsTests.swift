import CardPressFormats
import CardPressGeometry
import CardPressLayout
import CardPressModel
import CardPressResolve
import CardPressScene
import Testing

extension CardLayout {
    /// The code of each problem, with an exclamation mark if it fails the card by default.
    var verdicts: [String] { diagnostics.map { $0.code.rawValue + ($0.isLack ? "!" : "") } }
}

/// On a card of 200 × 100, with texts that shrink to 10.
struct LostWordsTests {
    /// At size 10 it takes a line for each word.
    private static func words(_ count: Int) -> Sketch {
        .text(Array(repeating: "AAAAAAAAAAAAAAA", count: count).joined(separator: " "), 12)
    }

    private func layOut(_ sketch: Sketch, cardKeys: String = #""snap": false"#) throws -> CardLayout {
        try sketch.laidOut(cardKeys: #""minFontSize": 10, \#(cardKeys)"#)
    }

    @Test(
        arguments: [
            (nil, nil, ["text-cut!"]), ("warn", nil, ["text-cut"]), (nil, "warn", ["text-cut"]), (nil, "ellipsis", []),
            ("ERROR", "warn", ["text-cut!"]), ("warn", "error", ["text-cut"]),
        ] as [(String?, String?, [String])])
    func overflowSaysWhatCuttingMeans(own: String?, inherited: String?, verdicts: [String]) throws {
        func key(_ value: String?) -> String { #""overflow": "# + (value.map { "\"\($0)\"" } ?? "null") }
        #expect(try layOut(Self.words(11).with(key(own)), cardKeys: key(inherited)).verdicts == verdicts)
    }

    @Test(arguments: TextOverflow.allCases)
    func overflowIsSavedAsItWasSet(overflow: TextOverflow) throws {
        var text = TextElement("a")
        text.overflow = overflow
        let card = Card(elements: [Element(.text(text))])
        #expect(try Card(json: card.jsonText) == card)
    }

    @Test func blankLinesThatDoNotFitAreNoLoss() throws {
        #expect(try layOut(.text("A" + String(repeating: #"\n"#, count: 20))).verdicts == [])
    }

    @Test(
        arguments: [
            (.column(.text("A", 30), words(20).growing, .text("A", 20)), [30, 10, 20]),
            (.column(.text("A", 30), .column(words(20), .text("A", 10)).growing, .text("A", 20)), [30, 10, 10, 20]),
            (.column(.text("A", 30), .group(words(20)).growing, .text("A", 20)), [30, 10, 20]),
            (.column(.text("A", 30), .row(.box(20, 20), words(20)).aligned("start").growing), [30, 10]),
            // The short one stays whole.
            (.column(words(2).growing, words(20).growing, .text("A", 20)), [10, 10, 20]),
            (.row(words(2).with(#""lineLimit": 1"#).growing, .text("A", 30)), [10, 30]),
            (.row(.column(words(2).with(#""lineLimit": 1"#)).growing, .text("A", 30)), [10, 30]),
            (.row(words(20).growing, .text("A", 30)), [10, 30]),
        ] as [(Sketch, [Double])])
    func onlyTheTextThatGivesWayIsCut(stack: Sketch, fontSizes: [Double]) throws {
        let layout = try layOut(stack)
        #expect(layout.verdicts == ["text-cut!"])
        #expect(layout.diagnostics.first?.message.hasSuffix("does not fit and is cut") == true)
        #expect(layout.fontSizes == fontSizes)
        #expect(layout.leafBoxes.allSatisfy { $0[0] + $0[2] <= 200 && $0[1] + $0[3] <= 100 })
    }

    @Test func noTextIsCutWhileShrinkingAllIsEnough() throws {
        let layout = try layOut(.column(.text("A", 40), Self.words(8).growing))
        #expect(layout.verdicts == [])
        #expect(layout.fontSizes == [20, 10])
    }

    @Test(
        arguments: [
            (.column(words(10), .text()), "off the card"),
            (.column(words(11)).with(#""justifyContent": "end""#), "off the card"),
            (.row(.box(195, 10), .text()), "off the card"),
            (.column(.box(10, 120), .group(.text())), "off the card"),
            (.column(words(6)).sized("200, 50").with(#""clip": true, "id": "box""#), #"out of group "box""#),
            (.group(.column(words(6)).sized("200, 50")).sized("200, 50").with(#""clip": true"#), "out of group"),
            (.column(words(12)).with(#""transform": {"size": [200, 80], "rotation": 180}"#), "off the card"),
            (.text("A", 150).with(#""minFontSize": 150"#), "off the card"),
            (words(12).sized(#"200, "auto""#), "off the card"),
            (
                .row(.box(60, 10), .text("AAAA", 20))
                    .with(#""transform": {"position": [100, 0], "size": ["auto", "auto"]}"#), "off the card"
            ),
            (.column(words(6), words(6)).sized(#"200, "auto""#), "off the card"),
        ] as [(Sketch, String)])
    func wordsThatArePushedOutOfSightAreALack(element: Sketch, place: String) throws {
        let layout = try layOut(element)
        #expect(layout.verdicts == ["text-cut!"])
        #expect(layout.diagnostics.first?.message.contains("is pushed \(place)") == true)
        #expect(try layOut(element, cardKeys: #""overflow": "warn""#).verdicts == ["text-cut"])
    }

    @Test(
        arguments: [
            .column(words(6)).sized("200, 50"),
            .column(words(9).growing).with(#""padding": 8"#),
            .column(.text(), .box(10, 120)),
            // A text that its author put across the edge was not pushed there.
            .column(.box(10, 120), .text().with(#""transform": {"position": [-10, -10]}"#)),
        ] as [Sketch])
    func aFullStackWhoseWordsAllShowIsOnlyAWarning(stack: Sketch) throws {
        #expect(try layOut(stack).verdicts == ["overflow"])
    }

    @Test(arguments: [#""size": ["auto", "auto"], "offset": [0, 50]"#, #""size": [40, 20], "offset": [100, 0]"#])
    func aTextMayBePutAcrossTheEdge(transform: String) throws {
        #expect(try layOut(.text().with(#""transform": {\#(transform)}"#)).verdicts == [])
    }

    @Test(
        arguments: [
            (words(8), ["text-cut!"]), (.column(.text("A", 20).with(#""alignment": "left""#)), ["text-cut!"]),
            (words(2), []), (.text("A", 60), []), (words(8).sized("200, 100"), []),
        ] as [(Sketch, [String])])
    func aFrameMustNotCutWordsThatNobodyPlaced(element: Sketch, verdicts: [String]) throws {
        #expect(try layOut(element, cardKeys: #""frame": "ellipse""#).verdicts == verdicts)
    }

    @Test(
        arguments: [
            (#""frame": "ellipse""#, ["text-cut!"]), (#""cornerRadius": 50"#, ["text-cut!"]),
            (#""cornerRadius": 8"#, []),
        ] as [(String, [String])])
    func norMustARoundCardOrClip(outline: String, verdicts: [String]) throws {
        let column = Sketch.column(.text("A", 20).with(#""alignment": "left""#))
        #expect(try layOut(column, cardKeys: outline).verdicts == verdicts)
        #expect(try layOut(column.with(outline + #", "clip": true"#).sized("200, 100")).verdicts == verdicts)
        #expect(try layOut(column.with(outline).sized("200, 100")).verdicts == [])
    }

    @Test func theHintOffersGrowOnlyIfNothingHasIt() throws {
        let hints = try [Sketch.text(), .text().growing].map {
            try layOut(.column(.box(10, 120), $0)).diagnostics[0].hint
        }
        #expect(hints.map { $0?.contains("grow") } == [true, false])
    }

    @Test(arguments: [("直 AAAA", ["missing-glyph!"]), ("AAAAAAAAAAAAAAAAAAAAAAAAA 直", [])])
    func aCharacterThatNoFontHasIsALackIfItShows(words: String, verdicts: [String]) throws {
        #expect(try layOut(.text(words).with(#""lineLimit": 1, "overflow": "ellipsis""#)).verdicts == verdicts)
    }

    @Test func aCardOfTheAppIsCutAndGetsAnotherFontWithWarningsAlone() throws {
        let words = String(repeating: "word ", count: 50)
        let card = try Card(
            json: #"{"textElements": [{"text": "\#(words)", "textFont": "Zapfino", "transform": {"size": [20, 20]}}]}"#)
        let layout = CardLayout(
            ResolvedFace(card), metrics: try CardMetrics(card), bleedBox: Rect(centred: .zero), assets: TestAssets())
        #expect(layout.verdicts == ["unknown-font", "text-cut"])
    }
}
