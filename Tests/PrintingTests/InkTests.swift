import CardPressPrinting
import CardPressTestSupport
import Testing

/// The plates that Ghostscript separates a CMYK file into.
struct InkTests {
    private var options = PrintOptions(paper: .card)

    init() {
        options.cmykProfile = colorProfiles + "default_cmyk.icc"
    }

    /// A bar of that colour and size in the middle of the card, over a background.
    private func deck(text color: String, size: String, over background: String) throws -> DeckFolder {
        let font = samples + "/block-boxed.ttf"
        let bar = #"{"text": "A", "textFont": "\#(font)", "textColor": "\#(color)", "fontSize": "\#(size)"}"#
        return try DeckFolder(elements: #"{"color": "\#(background)"}, \#(bar)"#)
    }

    /// Cyan, magenta, yellow and black, each from 0 to 255, in the bar and beside it.
    private func inks(of deck: DeckFolder) throws -> (bar: [UInt8], beside: [UInt8]) {
        _ = try deck.inspect(with: "gs -q -sDEVICE=pamcmyk32 -r300 -o plates.pam deck.pdf", options: options)
        let pixels = Array(try deck.folder.read("plates.pam").suffix(600 * 300 * 4))
        func inks(at x: Int) -> [UInt8] { Array(pixels.dropFirst((150 * 600 + x) * 4).prefix(4)) }
        return (inks(at: 290), inks(at: 20))
    }

    @Test(arguments: ["black", "#333", "#222a2e"])
    func blackTextIsOnTheBlackPlateAlone(color: String) throws {
        #expect(try inks(of: deck(text: color, size: "12pt", over: "white")).bar == [0, 0, 0, 255])
    }

    @Test(arguments: ["#343434", "#000020", "teal"])
    func anyOtherTextIsInTheProfilesInks(color: String) throws {
        let text = try inks(of: deck(text: color, size: "12pt", over: "white")).bar
        let picture = try inks(of: deck(text: "white", size: "12pt", over: color)).beside
        #expect(text.map(Int.init).isNear(picture.map(Int.init), by: 1))
    }

    @Test func blackTextOverprintsBelow24Points() throws {
        let small = try inks(of: deck(text: "black", size: "23.9pt", over: "orange"))
        #expect(small.bar == small.beside.prefix(3) + [255])
        #expect(try inks(of: deck(text: "black", size: "24pt", over: "orange")).bar == [0, 0, 0, 255])
    }

    @Test(arguments: [nil, 50])
    mutating func theCoverageIsThatOfThePlates(quality: Int?) throws {
        options.quality = quality
        let deck = try deck(text: "black", size: "12pt", over: "orange")
        let total = try inks(of: deck).bar.reduce(0) { $0 + Int($1) } * 100 / 255
        let coverage = try #require(deck.summaries[0].inkCoverage)
        #expect(abs(coverage - total) <= 1)

        options.maxInk = coverage
        try deck.makePDF(options)
        options.maxInk = coverage - 1
        #expect(throws: (any Error).self) { try deck.makePDF(options) }
        #expect(deck.summaries[0].diagnostics.map(\.code) == [.tooMuchInk])
    }

    @Test func theFileHasNoTransparencyAndNoRGB() throws {
        let deck = try DeckFolder(
            elements: """
                {"image": "\(samples)/badge.svg", "opacity": 0.5, "shadow": {}},
                {"text": "Go 👋 <u>on</u>", "markup": true, "textColor": {"linear": ["red", "blue"]}}
                """)
        let unwanted =
            "qpdf --qdf deck.pdf - | { grep -acE '/DeviceRGB|/SMask|/Transparency|/ca |/Interpolate| rg$' || true; }"
        #expect(try deck.inspect(with: "\(unwanted); pdftotext deck.pdf -", options: options) == "0 Go 👋 on")
    }
}
