import CardPressGoldens
import Testing

struct JUnitTests {
    @Test func failuresAndErrorsAreCountedApart() {
        let xml = GoldenResults([
            GoldenResult(name: "a.png", status: .passed, message: "matches"),
            GoldenResult(name: "b.png", status: .updated, message: "recorded"),
            GoldenResult(name: "c.png", status: .changed, message: "C"),
            GoldenResult(name: "d.png", status: .missing, message: "D"),
            GoldenResult(name: "e.png", status: .error, message: "E"),
        ]).junit
        let expected = """
            <?xml version="1.0" encoding="UTF-8"?>
            <testsuites tests="5" failures="2" errors="1">
              <testsuite name="cardpress" tests="5" failures="2" errors="1">
                <testcase classname="cardpress" name="a.png"></testcase>
                <testcase classname="cardpress" name="b.png"></testcase>
                <testcase classname="cardpress" name="c.png"><failure type="changed" message="C">C</failure></testcase>
                <testcase classname="cardpress" name="d.png"><failure type="missing" message="D">D</failure></testcase>
                <testcase classname="cardpress" name="e.png"><error type="error" message="E">E</error></testcase>
              </testsuite>
            </testsuites>

            """
        #expect(xml == expected)
    }

    @Test(arguments: [
        ("</script>&", "&lt;/script&gt;&amp;"),
        (#""it's""#, "&quot;it&#39;s&quot;"),
        ("a\u{1}b\nc", #"a\u0001b c"#),
        ("a\u{FFFE}\u{FFFF}\u{1FFFF}b", "ab"),
        ("é\u{FFFD}🂡", "é\u{FFFD}🂡"),
    ])
    func usersTextStaysText(text: String, written: String) {
        let xml = GoldenResults([GoldenResult(name: text, status: .changed, message: text)]).junit
        #expect(
            xml.contains(#"name="\#(written)"><failure type="changed" message="\#(written)">\#(written)</failure>"#))
    }
}
