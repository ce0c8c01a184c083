import CardPressPrinting
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Text in a PDF, as Poppler reads it.
struct PDFTextTests {
    /// Less the marks that pdftotext puts around a line that runs from the right.
    private static let words = #"pdftotext deck.pdf - | LC_ALL=C sed 's/\xe2\x80[\xaa-\xac]//g'"#
    /// Each font's name without its tag, its kind, and whether it is embedded, a subset, and mapped to text.
    private static let fonts = "pdffonts deck.pdf | tail -n +3 | cut -c8- | sed -E 's/Identity-H//; s/[0-9 ]+$//'"

    @Test(arguments: [
        "Office waffles, “naïve” (fjord) \\\\", "لا سلام الله عليكم", "हिन्दी क्षत्रिय किताब धर्म", "日本語のテキスト、カード。",
        "שלום עולם", "สวัสดี น้ำ", "Go 👋 on",
    ])
    func wordsCopyOutAsTheyWereWritten(text: String) throws {
        let deck = try DeckFolder(elements: #"{"text": "\#(text)", "fontSize": 30, "textFont": "serif"}"#)
        deck.usesSystemFonts = true
        #expect(try deck.inspect(with: Self.words) == text.replacing("\\\\", with: "\\"))
    }

    @Test func oneGlyphCanStandForTwoCharacters() throws {
        let deck = try DeckFolder(
            elements: #"{"text": "ﬁn", "textFont": "serif"}"#, #"{"text": "fin", "textFont": "serif"}"#)
        #expect(try deck.inspect(with: "pdftotext -raw deck.pdf -") == "ﬁn fin")
    }

    @Test(arguments: [
        #""shadow": {}"#, #""border": {"color": "red"}"#, #""opacity": 0.5"#, #""blendMode": "multiply""#,
        #""textColor": {"linear": ["red", "rgb(0 0 255 / 50%)"]}"#, #""textColor": "rgb(255 0 0 / 50%)", "border": {}"#,
    ])
    func effectsLeaveItText(keys: String) throws {
        let text = #"{"text": "Of<span color='blue'>f</span>ice door", "markup": true, "textFont": "serif", \#(keys)}"#
        #expect(try DeckFolder(elements: text).inspect(with: Self.words) == "Office door")
    }

    @Test(arguments: [
        (#""textFont": "Cabin""#, "Cabin-Regular CID Type 0C"),
        (#""textFont": "serif""#, "NotoSerif-Regular CID TrueType"),
        (#""textFont": "\#(samples)/block-family.ttc""#, "BlockFamily-Book CID TrueType"),
        (#""textFont": "\#(samples)/block.woff""#, "BlockWeb-Regular CID TrueType"),
        (#""textFont": "\#(samples)/block-axes.ttf", "fontWeight": 900"#, "BlockAxes-Black CID TrueType"),
    ])
    func aFontIsEmbeddedOnceAsASubset(keys: String, listed: String) throws {
        let deck = try DeckFolder(elements: #"{"text": "A", \#(keys)}"#, #"{"text": "AA", \#(keys)}"#)
        #expect(try deck.inspect(with: Self.fonts) == listed + " yes yes yes")
        #expect(try deck.folder.read("deck.pdf").count < 5000)
    }

    /// The bar of `A` is that wide in ems.
    @Test(arguments: [(100, 0.2), (400, 0.5), (650, 0.75)])
    func aVariableFontIsEmbeddedAtItsAxes(weight: Int, ems: Double) throws {
        let deck = try DeckFolder(
            elements:
                #"{"text": "A", "fontSize": 200, "textFont": "\#(samples)/block-axes.ttf", "fontWeight": \#(weight)}"#)
        #expect(try deck.inspect(with: Self.words) == "A")
        #expect(try abs(deck.firstPage().box(of: .black)[2] - Int(ems * 200)) <= 2)
    }

    @Test func aFontThatForbidsEmbeddingGoesInAsOutlines() throws {
        var font = try sample("block.ttf")
        let record = try #require(font.firstRange(of: "OS/2".utf8)).lowerBound
        let table = font[record + 8..<record + 12].reduce(0) { $0 << 8 | Int($1) }
        font.replaceSubrange(table + 8..<table + 10, with: [0, 2])

        let deck = try DeckFolder(elements: #"{"text": "A", "fontSize": 200, "textFont": "own.ttf"}"#)
        try deck.folder.write("own.ttf", font)
        #expect(try deck.inspect(with: Self.fonts) == "")
        #expect(try deck.firstPage().box(of: .black).suffix(2).map { $0 }.isNear([100, 200], by: 2))
    }

    /// The text's three words each take a third of the card's width, and the element lies over the second.
    @Test(arguments: [
        (#""color": "black""#, "one six"),
        (#""color": "black", "cornerRadius": 20"#, "one six"),
        (#""image": "\#(samples)/halves.jpg", "contentMode": "fill""#, "one six"),
        (#""color": "black", "opacity": 0.9"#, "one two six"),
        (#""color": "yellow", "blendMode": "multiply""#, "one two six"),
        (#""border": {"color": "black"}"#, "one two six"),
    ])
    func whatIsWhollyCoveredIsLeftOut(keys: String, words: String) throws {
        let cover = #"{\#(keys), "transform": {"size": [200, 200]}}"#
        let deck = try DeckFolder(
            elements: #"{"text": "one two six", "textFont": "monospace", "fontSize": 80}, \#(cover)"#)
        #expect(try deck.inspect(with: Self.words) == words)
    }

    @Test(arguments: [#""clip": true"#, #""mask": {"color": "black"}"#])
    func soIsWhatIsCutOff(keys: String) throws {
        let text =
            #"{"text": "one two six", "textFont": "monospace", "fontSize": 80, "transform": {"size": [600, 200]}}"#
        let deck = try DeckFolder(elements: #"{\#(keys), "transform": {"size": [200, 200]}, "elements": [\#(text)]}"#)
        #expect(try deck.inspect(with: Self.words) == "two")
    }

    @Test func aFlatCardKeepsAsTextWhatIsOpaqueAndUncovered() throws {
        let deck = try DeckFolder(
            elements: """
                {"stack": "vertical", "fontSize": 50, "elements": [
                  {"text": "plain"}, {"text": "shadowed", "shadow": {"radius": 2}}, {"text": "faint", "opacity": 0.5},
                  {"elements": [{"text": "veiled"}, {"color": "#fff4"}]}]},
                {"border": {"color": "red"}}
                """)
        var options = PrintOptions(paper: .card)
        options.flattens = true
        #expect(try deck.inspect(with: Self.words, options: options) == "plain shadowed")
        let file = try deck.folder.read("deck.pdf")
        #expect(["/Subtype/Image", "/SMask", "/Transparency"].map { file.ranges(of: $0.utf8).count } == [1, 0, 0])
    }

    @Test func theBytesDoNotDependOnTheJobs() throws {
        let files = try [1, 2, 7].map { jobs in
            let deck = try DeckFolder(numbered: 1)
            try deck.folder.run("cp '\(project)'/fixtures/game/* . && mv card.json deck.json")
            deck.rendering.jobs = jobs
            try deck.makePDF(PrintOptions(duplex: .long))
            return try deck.folder.read("deck.pdf")
        }
        #expect(Set(files).count == 1)
    }
}
