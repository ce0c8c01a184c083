import Testing

struct ExpansionLimitTests {
    /// Styles `s0` to `s40`, of which each but the last is `body` with NEXT as the name of the one after it.
    private static func chain(_ body: String, last: String = #"{"text": "a"}"#, count: Int = 40) -> String {
        let styles = (0..<count).map { #""s\#($0)": "# + body.replacing("NEXT", with: #""s\#($0 + 1)""#) }
        return #""styles": {\#(styles.joined(separator: ",")), "s\#(count)": \#(last)}, "elements": [{"style": "s0"}]"#
    }

    private static let longText = String(repeating: "a", count: 1000)

    @Test(arguments: [
        (chain(#"{"elements": [{"style": NEXT}, {"style": NEXT}]}"#), "10,000 elements"),
        (chain(#"{"elements": [{"style": NEXT}]}"#, count: 200), "deeper than the limit of 128"),
        (chain(#"{"style": NEXT}"#, count: 200), "deeper than the limit of 128"),
        (#""elements": [{"each": 10001, "text": ""}]"#, "10,000 elements"),
        (#""elements": [{"each": 1e15, "text": ""}]"#, "10,000"),
        (#""elements": [{"each": 9000, "elements": [{"each": 9000, "text": ""}]}]"#, "10,000 elements"),
        (#""elements": [{"each": 9000, "elements": [{"text": ""}]}]"#, "10,000 elements"),
        (#""elements": [{"each": 9000, "elements": [{"each": 9000, "if": false, "text": ""}]}]"#, "to go through"),
        (#""elements": [{"each": 9000, "text": "\#(longText)"}]"#, "2 MB of text"),
    ])
    func whatWouldGrowWithoutBoundIsOneError(keys: String, words: String) throws {
        #expect(try Opened(card: keys).messages.map { $0.contains(words) } == [true])
    }

    @Test func fieldsThatDoubleAreRefused() throws {
        let doubling = Self.chain(#"{"elements": [{"with": {"a": ["{{a}}", "{{a}}"]}, "style": NEXT}]}"#)
        let messages = try Opened(card: #""variables": {"a": 1}, \#(doubling)"#).messages
        #expect(messages.map { $0.contains("128 MB") } == [true])
    }

    @Test func aStyleThatIsNamedTwiceIsAppliedOnce() throws {
        #expect(try Opened(card: Self.chain(#"{"style": [NEXT, NEXT]}"#)).words == [["a"]])
    }

    @Test func eachSideMayReachTheLimit() throws {
        let elements = #""elements": [{"each": 10000, "shape": "circle"}]"#
        let opened = try Opened(card: #"\#(elements), "back": {\#(elements)}"#)
        #expect(opened.messages == [])
        #expect(opened.cards[0].faces.map(\.elements.count) == [10_000, 10_000])
    }
}
