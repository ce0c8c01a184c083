import CardPressSupport
import CardPressTestSupport
import CardPressTextFormats
import Testing

struct YAMLTests {
    private func documents(_ text: String) throws -> [JSON] {
        try YAML.documents(in: TextFile(Blob(Array(text.utf8)), path: "a.yaml"))
    }

    @Test(arguments: [
        ("[no, 007, 1.50, 1e3, 2025-03-01, 12:30]", #"["no", "007", "1.50", "1e3", "2025-03-01", "12:30"]"#),
        ("{a: ~, b: null, c: , d: 'null', e: !!str ~}", #"{"a": null, "b": null, "c": null, "d": "null", "e": "~"}"#),
        ("a: |\n  one\n  two\nb: >\n  one\n  two\n", #"{"a": "one\ntwo", "b": "one two"}"#),
        ("- &a {x: 1, y: 2}\n- {y: 3, <<: *a}", #"[{"x": "1", "y": "2"}, {"y": "3", "x": "1"}]"#),
        ("\u{FEFF}a: b # c\r\nd: # e\r\n", #"{"a": "b", "d": null}"#),
    ])
    func everyScalarIsTextAsItWasTyped(yaml: String, json: String) throws {
        #expect(try documents(yaml).map { $0.written() } == [parse(json).written()])
    }

    @Test func emptyDocumentsArePassedOver() throws {
        #expect(try documents("---\na: 1\n---\n---\na: 2\n").map { $0["a"]?.text } == ["1", "2"])
        #expect(try documents("").isEmpty)
    }

    @Test(arguments: [
        ("a: 1\na: 2", #"a.yaml:2:1: error: the key "a" is given twice"#),
        ("a: #c0ffee", "is a comment in YAML"),
        ("a: Hit target #1 twice", "is a comment in YAML"),
        ("a: !Now draw", "is a tag in YAML"),
        ("a: *bold*", "put a text"),
        ("a: {{b}}", "this key is not a text"),
        ("a:\n\tb: 1", "indent with spaces"),
        ("- a:\u{A0}1\n  b: 2", "no-break space"),
        ("```yaml\na: 1\n```", "code fence"),
        (String(repeating: "[", count: 10_000), "nest deeper"),
    ])
    func aMistakeIsNamed(yaml: String, cause: String) {
        let told = message { try documents(yaml) }
        #expect(told.contains(cause), "\(told)")
    }

    @Test func aliasesThatMultiplyAreRefused() {
        let levels = (1...40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]\n" }
        #expect(message { try documents("a0: &a0 x\n" + levels.joined()) }.contains("the aliases multiply"))
    }
}
