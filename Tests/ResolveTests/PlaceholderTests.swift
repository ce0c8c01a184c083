import Testing

struct PlaceholderTests {
    static let records = #"""
        [{"name": "Rex", "n": 2, "words": "fire water", "odd": "<b>\"{{name}}", "Owner's name": "Al", "debt": -7,
          "breed": {"name": "Pug"}, "parks": [{"name": "A"}, {"name": "B"}]},
         {"photo": "p"}]
        """#

    func open(_ text: String) throws -> Opened {
        let lookups = #""lookups": {"colours": {"fire": "red", "Water": "blue"}, "lower": {"Rex": "own"}}"#
        return try Opened(
            template: #"\#(lookups), "elements": [{"text": "\#(text)"}]"#, data: Self.records, dataName: "d.json")
    }

    @Test(arguments: [
        ("{{ NAME | upper }} {{@index | pad: 3}}/{{@total}}", "REX 001/2"),
        ("{{debt | pad: 3}}{{photo | pad: 3}}", "-07"),
        ("{{breed.name}}: {{parks.name}}", "Pug: A, B"),
        ("{{parks.name | join: ' / '}}", "A / B"),
        ("{{photo | default: 'none'}} {{photo | default: name}}", "none Rex"),
        ("{{n | repeat: '*'}}{{photo | repeat: '*'}}", "**"),
        ("{{words | split: ' ' | colours | join: '+'}}", "red+blue"),
        ("{{name | is: 'rex'}} {{name | is: words}} {{parks.name | is: 'b'}}", "true false true"),
        ("{{name | lower}}", "own"),
        ("{{Owner's name}}", "Al"),
        ("{{'{{'}}x}} {{'a|b}}'}}", "{{x}} a|b}}"),
        (#"{{'a\\nb\\''}}"#, "a\nb'"),
        ("{{odd}}", #"<b>"{{name}}"#),
    ])
    func fieldsAndFilters(template: String, expected: String) throws {
        #expect(try open(template).cards.first?.front?.words == [expected])
    }

    @Test func onlyThreeBracesLetAValueBeMarkup() throws {
        let text = try #require(open("<{{odd}}{{{odd}}}").cards.first?.front?.texts.first)
        #expect(text.spans.map(\.markup.text) == [#"<<b>"{{name}}"#, #""{{name}}"#])
        #expect(text.spans.map(\.markup.look.isBold) == [false, true])
    }

    @Test(arguments: [
        ("{{name", "never closed"),
        ("{{'name}}", "never closed"),
        ("{{ }}", "name no field"),
        ("{{nmae}}", #"unknown field "nmae"; did you mean "name"?"#),
        ("{{name | uper}}", #"did you mean "upper"?"#),
        ("{{name | pad}}", "write pad: 3"),
        ("{{name | upper: 3}}", #"the filter "upper" takes no argument"#),
        ("{{name | colours: a}}", #"the lookup "colours" takes no argument"#),
    ])
    func aMistakeInTheTemplateStopsEveryCard(template: String, problem: String) throws {
        let opened = try open(template)
        #expect(opened.cards.isEmpty)
        #expect(opened.messages.map { $0.contains(problem) } == [true])
    }

    @Test(arguments: [
        ("{{name | colours}}", #"has no key "Rex"; its keys are: fire, Water"#),
        ("{{name | repeat: '*'}}", "repeat needs a whole number"),
        ("a {{breed}}", "a whole record or list cannot be part of a text"),
    ])
    func aValueThatDoesNotSuitFailsItsCardAlone(template: String, problem: String) throws {
        let cards = try open(template).cards
        #expect(cards[0].diagnostics.map { $0.description.contains(problem) } == [true])
        #expect(cards[1].diagnostics.isEmpty)
    }
}
