import CardPressModel
import CardPressPDF
import CardPressPrinting
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import Testing

/// The order of pages, JPEG and CMYK.
struct PrintShopTests {
    private static let press = colorProfiles + "default_cmyk.icc"

    private var options = PrintOptions(paper: .card)

    @Test mutating func backsCanComeFirst() throws {
        let deck = try DeckFolder(cards: [
            #""size": "poker", "backgroundColor": "red""#,
            #""size": "poker", "backgroundColor": "lime", "back": {"backgroundColor": "blue"}"#,
        ])
        options.putsBacksFirst = true
        #expect(try deck.pages(options).map { $0[100, 100] } == [.white, .red, .blue, .green])
    }

    @Test mutating func aQualityMakesThePicturesJPEG() throws {
        let deck = try DeckFolder(numbered: 1)
        options.quality = 95
        options.flattens = true
        let front = try deck.pages(options)[0]
        #expect(front[100, 10].y > 250 && front[100, 200].y < 5)
        #expect(try deck.folder.run("pdfimages -list deck.pdf | grep -c 'rgb.*jpeg'").output == "2\n")
    }

    @Test(arguments: [nil, 90])
    mutating func aPressGetsInksAndAnOutputIntent(quality: Int?) throws {
        let deck = try DeckFolder(cards: [
            #""size": "poker", "backgroundColor": "white", "back": {"backgroundColor": "rgb(176, 80, 48)"}"#
        ])
        options.cmykProfile = Self.press
        options.quality = quality
        let pages = try deck.pages(options)
        #expect(pages[0][100, 100] == .white)
        let brown = pages[1][100, 100]
        #expect([brown.x, brown.y, brown.z].map(Int.init).isNear([176, 80, 48], by: 16))

        let file = try deck.folder.read("deck.pdf")
        for mark in ["%PDF-1.4", "(PDF/X-1a:2003)", "/S/GTS_PDFX", "/DestOutputProfile", "/Trapped/False", "/ID[<"] {
            #expect(file.ranges(of: mark.utf8).count == 1, "\(mark)")
        }
        #expect(["/DeviceCMYK", "/TrimBox", "RGB/", "/SMask"].map { file.ranges(of: $0.utf8).count } == [2, 2, 0, 0])
        #expect(try deck.pdfInfo().contains("Title: deck"))
    }

    @Test func aProfileThatIsNoPressesIsRefused() throws {
        let folder = try TemporaryFolder(["text.icc": "not a profile"])
        try folder.run("head -c 90000 \(Self.press) > short.icc")
        #expect(message { try PressProfile(path: colorProfiles + "srgb.icc") }.contains("is not a CMYK profile"))
        #expect(message { try PressProfile(path: folder["text.icc"]) }.contains("is not an ICC profile"))
        #expect(message { try PressProfile(path: folder["short.icc"]) }.contains("is damaged"))
    }

    @Test func aProfileOfVersion4IsRefused() throws {
        var profile = try Files.read(Self.press)
        profile[8] = 4
        #expect(try refusal(of: profile).contains("ICC version 4, which PDF/X-1a does not allow"))
    }

    @Test(arguments: [100, 1000, 50_000, 150_000, 187_000])
    func aProfileWithABlankTailIsRefused(blankBytes: Int) throws {
        let profile = try Files.read(Self.press).dropLast(blankBytes) + repeatElement(0, count: blankBytes)
        #expect(try refusal(of: Array(profile)).contains("is damaged"))
    }

    /// At 40 dpi none of these bleeds is a whole number of pixels.
    @Test(arguments: [("9.9pt", 9.9), ("3mm", 8.5), ("0.1mm", 0.28)], [PictureRotation.upright, .right])
    func aPageHasTheSameBleedOnEachSide(bleed: (String, Double), rotation: PictureRotation) throws {
        let deck = try DeckFolder(cards: [#""size": "poker", "bleed": "\#(bleed.0)", "backgroundColor": "red""#])
        deck.rendering.rotation = rotation
        let page = try deck.pages(options)[0]
        #expect([page[0, 0], page[page.width - 2, page.height - 2]] == [.red, .red])

        func box(_ name: String) throws -> [Double] {
            let line = try #require(deck.pdfInfo().split(separator: "\n").first { $0.hasPrefix(name) })
            return line.split(separator: " ").compactMap { Double($0) }
        }
        let margins = try zip(box("MediaBox"), box("TrimBox")).map { abs($0 - $1) }
        #expect(margins.map { abs($0 - bleed.1) < 0.011 } == [true, true, true, true], "\(margins)")
    }

    private func refusal(of profile: [UInt8]) throws -> String {
        let folder = try TemporaryFolder()
        try folder.write("press.icc", profile)
        return message { try PressProfile(path: folder["press.icc"]) }
    }
}
