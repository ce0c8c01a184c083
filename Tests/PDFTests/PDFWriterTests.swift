import CardPressGeometry
import CardPressPDF
import CardPressSupport
import CardPressTestSupport
import Testing

struct PDFWriterTests {
    private static let size = Point(100, 200)
    private static let place = Rect(low: [10, 20], high: [40, 60])

    /// The file that `fill` makes, as text in which a question mark stands for each byte that is not plain.
    private func text(duplex: PDFWriter.Duplex? = nil, _ fill: (PDFWriter) throws -> Void) throws -> String {
        let plain = try bytes(duplex: duplex, fill).map { byte in
            byte < 128 && byte != .carriageReturn ? byte : UInt8(ascii: "?")
        }
        return String(decoding: plain, as: UTF8.self)
    }

    private func bytes(duplex: PDFWriter.Duplex? = nil, _ fill: (PDFWriter) throws -> Void) throws -> [UInt8] {
        let folder = try TemporaryFolder()
        let writer = try PDFWriter(OutputFile(folder["a.pdf"]))
        try fill(writer)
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
        #expect(text.contains("1 0 obj\n<</Type/Pages/Count 2/Kids[3 0 R 5 0 R]>>\nendobj\n"))
        #expect(text.contains("3 0 obj\n<</Type/Page/Parent 1 0 R/MediaBox[0 0 100 200]/Resources"))
        #expect(text.contains("5 0 obj\n<</Type/Page/Parent 1 0 R/MediaBox[0 0 1.23456 2]/Resources"))
    }

    @Test func theTableGivesTheOffsetOfEachObject() throws {
        let text = try text { writer in
            try writer.add(PDFWriter.Page(size: Self.size))
            try writer.add(PDFWriter.Page(size: Self.size))
        }
        let start = try #require(text.firstMatch(of: /startxref\n(\d+)\n%%EOF\n$/).flatMap { Int($0.1) })
        let table = text.dropFirst(start)
        #expect(table.hasPrefix("xref\n0 6\n0000000000 65535 f \n"))
        #expect(table.contains("trailer\n<</Size 6/Root 5 0 R>>"))

        let offsets = table.matches(of: /(\d{10}) 00000 n \n/).compactMap { Int($0.1) }
        #expect(offsets.map { text.dropFirst($0).prefix(7) } == (1...5).map { "\($0) 0 obj" })
    }

    @Test func hairlinesAreStrokedFromTheTopLeft() throws {
        var page = PDFWriter.Page(size: Self.size)
        page.hairlines = [PDFWriter.Hairline(from: [1, 2.5], to: [-0.125, 1e20])]
        let folder = try TemporaryFolder()
        try folder.write("a.pdf", bytes { try $0.add(page) })
        let content = try folder.run("qpdf --show-object=2 --filtered-stream-data a.pdf").output
        #expect(content == "1 0 0 -1 0 200 cm\n0.25 w\nq\n1 2.5 m\n-0.125 1000000000 l S\nQ\n")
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
