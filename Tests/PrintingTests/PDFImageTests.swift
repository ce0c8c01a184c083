import CardPressFormats
import CardPressModel
import CardPressPrinting
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Pictures in a PDF, as Poppler lists them.
struct PDFImageTests {
    /// The width, height, colour and coding of each image that is stored.
    private static let images =
        "pdfimages -list deck.pdf | awk '$3 == \"image\" && !seen[$11]++ { print $4, $5, $6, $9 }'"

    private func photo(_ keys: String) -> String {
        #"{"image": "\#(project)/fixtures/collage/photos/coffee.jpg", \#(keys)}"#
    }

    private func halves(withSegment marker: UInt8, holding content: [UInt8]) throws -> [UInt8] {
        let length = content.count + 2
        var jpeg = try sample("halves.jpg")
        jpeg.insert(contentsOf: [0xFF, marker, UInt8(length / 256), UInt8(length % 256)] + content, at: 2)
        return jpeg
    }

    @Test func aJPEGGoesInAsItIsCodedButWithNoMetadata() throws {
        // One entry, which says to turn it clockwise, and then what could be a position.
        let entry: [UInt8] = [0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0]
        let turned = try halves(withSegment: 0xE1, holding: Array("Exif\0\0MM\0*".utf8) + entry + "secret".utf8)
        let deck = try DeckFolder(elements: #"{"image": "a.jpg"}"#, #"{"image": "a.jpg", "flip": "both"}"#)
        // Phones put a second picture after the first.
        try deck.folder.write("a.jpg", turned + turned)
        #expect(try deck.inspect(with: Self.images) == "32 16 rgb jpeg")

        let file = try deck.folder.read("deck.pdf")
        #expect(file.ranges(of: turned.suffix(40)).count == 1)
        #expect(["Exif", "secret"].map { file.ranges(of: $0.utf8).count } == [0, 0])

        // Its red half is on the left as it is stored, and on top once it is turned.
        let page = try deck.firstPage()
        #expect(page[300, 40].x > 240 && page[300, 260].z > 240)
    }

    @Test func aJPEGKeepsItsProfile() throws {
        let profile = try TemporaryFolder().run("cat \(colorProfiles)rommrgb.icc").bytes
        let deck = try DeckFolder(elements: #"{"image": "a.jpg"}"#)
        try deck.folder.write(
            "a.jpg", halves(withSegment: 0xE2, holding: Array("ICC_PROFILE\0\u{1}\u{1}".utf8) + profile))
        #expect(try deck.inspect(with: Self.images) == "32 16 icc jpeg")
    }

    @Test func aJPEGInInksIsCodedAgain() throws {
        let deck = try DeckFolder(elements: #"{"image": "\#(samples)/cmyk.jpg"}"#)
        #expect(try deck.inspect(with: Self.images) == "32 16 rgb jpeg")
        #expect(try deck.firstPage()[100, 150].x > 240)
    }

    @Test func anEnlargedCardKeepsItsResolution() throws {
        let deck = try DeckFolder(elements: #"{"color": "red"}"#)
        var options = PrintOptions(paper: .card)
        options.flattens = true
        options.cardSize = try CardSize(parsing: "4x2in")
        #expect(try deck.inspect(with: Self.images, options: options) == "1200 600 rgb image")
    }

    @Test func aCoarseCardIsPaintedAt150DPI() throws {
        let deck = try DeckFolder(cards: [#""size": ["2in", "1in"]"#])
        var options = PrintOptions(paper: .card)
        options.flattens = true
        #expect(try deck.inspect(with: Self.images, options: options) == "300 150 rgb image")
    }

    @Test func pixelArtIsNeverAJPEG() throws {
        let deck = try DeckFolder(elements: #"{"image": "a.png", "interpolation": "none"}"#)
        try deck.folder.write("a.png", Bitmap(4, 2) { x, _ in x < 2 ? .red : .blue }.png())
        var options = PrintOptions(paper: .card)
        options.quality = 50
        #expect(try deck.inspect(with: Self.images, options: options) == "4 2 rgb image")
    }

    @Test func aDamagedJPEGFailsItsCard() throws {
        let deck = try DeckFolder(elements: #"{"image": "a.jpg"}"#, "")
        try deck.folder.run("head -c 20000 '\(project)/fixtures/collage/photos/coffee.jpg' > a.jpg")
        try deck.makePDF(PrintOptions(paper: .card))
        #expect(deck.summaries.map(\.hasFailed) == [true, false])
    }

    /// The photo is 600 × 400.
    @Test(arguments: [
        (#""transform": {"size": [300, 200]}"#, "600 400 rgb jpeg"),
        (#""transform": {"size": [150, 100]}"#, "301 201 rgb jpeg"),
        (#""contentMode": "fill", "transform": {"size": [100, 300]}"#, "152 400 rgb jpeg"),
    ])
    func aPictureIsShrunkOverTwiceTheDPIAndCroppedUnderAHalf(keys: String, listed: String) throws {
        #expect(try DeckFolder(elements: photo(keys)).inspect(with: Self.images) == listed)
    }

    @Test func artIsStoredOnceAtTwiceTheDPIWhereverItLies() throws {
        let places = ["[0, 0]", "[100.3, 7.77]"].map {
            #"{"image": "\#(samples)/badge.svg", "transform": {"size": [64, 64], "offset": \#($0)}}"#
        }
        #expect(try DeckFolder(elements: places[0], places[1]).inspect(with: Self.images) == "128 128 rgb image")
    }

    @Test func shapesNeedNoImageAndAShadowOnlyItsOwn() throws {
        let star =
            #""shape": "star", "color": {"radial": ["red", "rgb(0 0 255 / 50%)"]}, "border": {"dash": 5}, "opacity": 0.5"#
        #expect(try DeckFolder(elements: "{\(star)}").inspect(with: Self.images) == "")

        let box = #"{"color": "red", "transform": {"size": [100, 100]}, "shadow": {"radius": 4}}"#
        #expect(try DeckFolder(elements: box, box).inspect(with: Self.images) == "114 114 index image")
    }
}
