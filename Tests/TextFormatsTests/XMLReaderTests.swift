import CardPressSupport
import CardPressTextFormats
import Testing

struct XMLReaderTests {
    private func events(in chunks: String..., keepsPrefixes: Bool = true) throws -> [String] {
        var events: [String] = []
        let reader = XMLReader(keepsPrefixes: keepsPrefixes) { event in
            switch event {
            case .text(let text): events.append(text)
            case .open(let name, let attributes): events.append("<\(name) \(attributes.keys.sorted().joined())>")
            case .close(let name, let text): events.append("\(text)</\(name)>")
            case .instruction(let target, let data): events.append("<?\(target) \(data)?>")
            }
        }
        for chunk in chunks + [""] {
            try Array(chunk.utf8).withUnsafeBytes { try reader?.read($0, isLast: chunk.isEmpty) }
        }
        return events
    }

    @Test func textComesWholeHoweverItIsSplit() throws {
        let found = try events(in: "<a>one &a", "mp; <?p q?>two<b/>thr", "ee</a>")
        #expect(found == ["<a >", "<?p q?>", "one & two", "<b >", "</b>", "three</a>"])
    }

    @Test(arguments: [(true, ["<x:a r:id>", "</x:a>"]), (false, ["<a id>", "</a>"])])
    func prefixesAreKeptOnRequest(keepsPrefixes: Bool, expected: [String]) throws {
        #expect(try events(in: #"<x:a r:id="1"/>"#, keepsPrefixes: keepsPrefixes) == expected)
    }

    @Test func aMistakeIsToldWithItsLine() {
        let error = #expect(throws: XMLError.self) { try events(in: "<a>\n<b>") }
        #expect(error?.line == 2)
        #expect(error?.reason == "it ends too soon")
    }

    @Test func theHandlersErrorEndsTheReading() {
        var count = 0
        let reader = XMLReader(keepsPrefixes: true) { _ in
            count += 1
            throw Limit.tooManyElements
        }
        #expect(throws: Limit.tooManyElements) {
            try Array("<a/>".utf8).withUnsafeBytes { try reader?.read($0, isLast: true) }
        }
        #expect(count == 1)
    }
}
