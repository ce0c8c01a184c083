import CardPressEncoders
import CardPressGeometry
import CardPressPixels
import CardPressSupport
import CardPressTestSupport
import Testing

struct PDFWriterTests {
    private static let size = Point(100, 200)
    private static let place = Rect(low: [10, 20], high: [40, 60])

    /// The file that `fill` makes, as text in which a question mark stands for each byte that is not plain.
    private func text(duplex: PDFWriter.Duplex? = nil, _ fill: (inout PDFWriter) throws -> Void) throws -> String {
        let plain = try bytes(duplex: duplex, fill).map { byte in
            byte < 128 && byte != .carriageReturn ? byte : UInt8(ascii: "?")
        }
        return String(decoding: plain, as: UTF8.self)
    }

    private func bytes(duplex: PDFWriter.Duplex? = nil, _ fill: (inout PDFWriter) throws -> Void) throws -> [UInt8] {
        let folder = try TemporaryFolder()
        var writer = try PDFWriter(OutputFile(folder["a.pdf"]))
        try fill(&writer)
        try writer.finish(duplex: duplex)
        return try folder.read("a.pdf")
    }

    @Test func pagesAreListedInOrder() throws {
        let text = try text { writer in
            try writer.add(PDFWriter.Page(size: Self.size))
            try writer.add(PDFWriter.Page(size: [1.23456, 2]))
            #expect(writer.pageCount == 2)
        }
        #expect(text.hasPrefix("%PDF-1.7\n"))
        #expect(text.contains("2 0 obj\n<</Type/Pages/Count 2/Kids[4 0 R 6 0 R]>>\nendobj\n"))
        #expect(text.contains("4 0 obj\n<</Type/Page/Parent 2 0 R/MediaBox[0 0 100 200]/Resources"))
        #expect(text.contains("6 0 obj\n<</Type/Page/Parent 2 0 R/MediaBox[0 0 1.2346 2]/Resources"))
    }

    @Test func theTableGivesTheOffsetOfEachObject() throws {
        let text = try text { writer in
            _ = try writer.add(PDFPicture(Pixmap.noise(width: 4, height: 4).png()))
            try writer.add(PDFWriter.Page(size: Self.size))
        }
        let start = try #require(text.firstMatch(of: /startxref\n(\d+)\n%%EOF\n$/).flatMap { Int($0.1) })
        let table = text.dropFirst(start)
        #expect(table.hasPrefix("xref\n0 6\n0000000000 65535 f \n"))
        #expect(table.contains("trailer\n<</Size 6/Root 1 0 R>>"))

        let offsets = table.matches(of: /(\d{10}) 00000 n \n/).compactMap { Int($0.1) }
        #expect(offsets.map { text.dropFirst($0).prefix(7) } == (1...5).map { "\($0) 0 obj" })
    }

    @Test func aPictureIsStoredAsItsPNGRows() throws {
        let png = try Pixmap.noise(width: 4, height: 3).png()
        let stream = try Chunk.all(in: png.file).filter { $0.type == "IDAT" }.flatMap(\.data)
        let bytes = try bytes { _ = try $0.add(PDFPicture(png)) }
        let ending = "/DecodeParms<</Predictor 15/Colors 3/Columns 4>>/Length \(stream.count)>>\nstream\n"
        #expect(bytes.contains(Array("/Subtype/Image/Width 4/Height 3/ColorSpace/DeviceRGB".utf8)))
        #expect(bytes.contains(Array(ending.utf8) + stream + Array("\nendstream\nendobj\n".utf8)))
    }

    @Test(
        arguments: [
            (nil, false, "q 30 0 0 40 10 140 cm /I3 Do Q\n"),
            (nil, true, "q -30 0 0 -40 40 180 cm /I3 Do Q\n"),
            (Rect(low: [1, 2], high: [5, 10]), false, "q 1 190 4 8 re W n 30 0 0 40 10 140 cm /I3 Do Q\n"),
        ] as [(Rect?, Bool, String)])
    func aPictureIsPlacedFromTheTopLeft(clip: Rect?, isUpsideDown: Bool, operators: String) throws {
        let text = try text { writer in
            let object = try writer.add(PDFPicture(Pixmap.noise(width: 1, height: 1).png()))
            let picture = PDFWriter.PlacedPicture(
                object: object, place: Self.place, clip: clip, isUpsideDown: isUpsideDown)
            var page = PDFWriter.Page(size: Self.size)
            page.pictures = [picture, picture]
            try writer.add(page)
        }
        #expect(text.contains(operators + operators))
        #expect(text.contains("/XObject<</I3 3 0 R>>"))
    }

    @Test func hairlinesAreStroked() throws {
        var page = PDFWriter.Page(size: Self.size)
        page.hairlines = [PDFWriter.Hairline(from: [1, 2], to: [3, 4])]
        #expect(try text { try $0.add(page) }.contains("stream\n0.25 w\n1 198 m 3 196 l S\n"))
    }

    @Test func aTrimMakesTheRestOfThePageBleed() throws {
        var page = PDFWriter.Page(size: Self.size)
        page.trim = Self.place
        #expect(try text { try $0.add(page) }.contains("/BleedBox[0 0 100 200]/TrimBox[10 140 40 180]"))
    }

    @Test(
        arguments: [
            (nil, "<</PrintScaling/None>>"),
            (.longEdge, "<</PrintScaling/None/Duplex/DuplexFlipLongEdge>>"),
            (.shortEdge, "<</PrintScaling/None/Duplex/DuplexFlipShortEdge>>"),
        ] as [(PDFWriter.Duplex?, String)])
    func thePrintDialogIsToldHowToTurnThePaper(duplex: PDFWriter.Duplex?, preferences: String) throws {
        #expect(try text(duplex: duplex) { _ in }.contains("/ViewerPreferences\(preferences)"))
    }
}
