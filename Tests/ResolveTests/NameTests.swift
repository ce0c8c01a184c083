import Testing

struct NameTests {
    @Test(arguments: [
        ("水,气", "{{水}}{{气}}", "12"), ("[a],{a}", "{{[a]}}", "1"), ("Имя,Цена", "{{ИМЯ}}", "1"),
        ("Straße,b", "{{STRASSE}}", "1"), ("ΟΔΟΣ,b", "{{οδος}}", "1"), ("E\u{301}pée,b", "{{épée}}", "1"),
        ("Maße,Masse", "{{maße}}{{masse}}", "12"), ("v,V", "{{V}}{{v}}{{@INDEX}}{{@Total}}", "2111"),
    ])
    func aFieldFindsItsOwnColumn(header: String, text: String, expected: String) throws {
        let opened = try Opened(template: #""elements": [{"text": "\#(text)"}]"#, data: "My deck,\n\(header)\n1,2")
        #expect(opened.cards.map(\.front?.words) == [[expected]])
    }

    @Test(arguments: [("{{a | GRÖSSE}}", "1"), ("{{a | is: 'weiß'}}", "true"), ("{{'水' | is: '气'}}", "false")])
    func lookupsAndComparisonsFoldToo(text: String, expected: String) throws {
        let keys = #""lookups": {"Größe": {"Weiß": 1}}, "elements": [{"text": "\#(text)"}]"#
        #expect(try Opened(template: keys, data: "a\nWEISS").cards.first?.front?.words == [expected])
    }

    @Test(arguments: [("{{Größe}}", #"unknown field "Größe""#), ("{{a | Farben}}", #"lookup "Farben""#)])
    func aMessageShowsTheNameAsItWasWritten(text: String, problem: String) throws {
        let opened = try Opened(template: #""elements": [{"text": "\#(text)"}]"#, data: "a\n1")
        #expect(opened.messages.map { $0.contains(problem) } == [true])
    }
}
