import CardPressModel
import Testing

struct NumberCellTests {
    private func open(length: String, data: String) throws -> Opened {
        let element = #"{"text": "{{a}}", "transform": {"offset": {"x": "\#(length)", "y": 0}}}"#
        return try Opened(template: #""lookups": {"l": {"0,5": 9}}, "elements": [\#(element)]"#, data: data)
    }

    @Test(
        arguments: [
            ("{{a}}", "a;b\n0,5;x", 0.5),
            ("{{a}}", "a\tb\n-12,25\tx", -12.25),
            ("{{a}}", "a,b\n\"0,125\",x", 0.125),
            ("{{a}}", "a;b\n1.200,5;x", 1200.5),
            ("{{a}}", "a;b\n2,5 mm;x", .millimeters(2.5)),
            ("{{a}}mm", "a;b\n2,5;x", .millimeters(2.5)),
            ("{{b | default: a}}", "a;b\n2,5;", 2.5),
            ("{{a | l}}", "a;b\n0,5;x", 9),
            ("{{a}}", "a;b\n1,200;0.5\n0,5;x", 1.2),
            ("{{a}}", "a;b\n1.200;0,5\n0.5;x", 1.2),
            ("{{a}}", "a;b\n1.200;x\n0,5;x", 1200),
            ("{{a}}", "a,b\n\"1,200\",x\n0.5,x", 1200),
            ("{{a}}", "a,b\n\"1,200.5\",x", 1200.5),
            ("{{a}}", "a,b\n1.200,\"1,2,3\"", 1.2),
            ("{{a}}", "a;b\n1.25;0,5", 1.25),
            ("{{a}}", "a;b\n0.125;0,5", 0.125),
            ("{{a | plus: 0}}", "a\tb\n1.200\tx\n1.200.000\tx", 1200),
            ("{{a | plus: 0}}", "a;b\n1,200;x\n-1,200,000;x", 1200),
            ("{{a | minus: 1199990}}", "a;b\n1,200,000;x", 10),
        ] as [(String, String, Length)])
    func aDecimalCommaIsReadWhereItLeavesNoDoubt(length: String, data: String, expected: Length) throws {
        let opened = try open(length: length, data: data)
        #expect(opened.messages == [])
        #expect(opened.cards.first?.front?.card.elements.first?.transform.offset.x == expected)
    }

    @Test func aTextKeepsItsComma() throws {
        #expect(try open(length: "{{a}}", data: "a;b\n0,5;x").cards.first?.front?.words == ["0,5"])
    }

    @Test(
        arguments: [
            ("a;b\n1.200;x", 1200), ("a;b\n1.200;0.5", 1200), ("a\tb\n1.200\t0,5", 1200), ("a;b\n1,200;0,5", 1.2),
            ("a,b\n\"1,200\",0.5", 1200), ("a;b\n1,200;x\n0,5;x\n0.5;x", 1.2),
        ] as [(String, Length)], ["{{a}}", "{{a | plus: 0}}", "{{'0' | plus: a}}"])
    func onlyItsOwnColumnSettlesAnAmbiguousNumber(example: (data: String, ifAllowed: Length), length: String) throws {
        let opened = try open(length: length, data: example.data)
        #expect(opened.cards.first?.diagnostics.map(\.isLack) == [true])
        #expect(opened.messages.first?.contains("may mean 1.2 or 1200") == true)
        #expect(opened.cards.first?.front?.card.elements.first?.transform.offset.x == example.ifAllowed)
    }

    @Test(arguments: [
        (#""text": "{{b}}""#, true), (#""text": "x", "opacity": "{{b}}""#, true), (#""text": "{{a}}""#, false),
        (#""text": "{{a | default: b}}""#, false), (#""text": "{{c | default: b}}""#, true),
        (#""text": "{{b}}", "if": "{{c}}""#, false), (#""with": {"n": "{{b}}"}, "text": "x""#, false),
        (#""with": {"n": "{{b}}"}, "text": "{{n}}""#, true),
    ])
    func anErrorValueCountsOnlyWhereItIsUsed(keys: String, isUsed: Bool) throws {
        let opened = try Opened(template: #""elements": [{\#(keys)}]"#, data: "a,b,c\n1,#DIV/0!,")
        #expect(opened.cards.first?.diagnostics.map(\.isLack) == (isUsed ? [true] : []))
    }

    @Test(arguments: [
        ("#NV", true), ("#ДЕЛ/0!", true), ("#WIN!", false), ("Err:502", true), ("#1", false), ("Err: 5", false),
    ])
    func aTextFileMayHoldAnErrorValue(cell: String, isError: Bool) throws {
        let opened = try Opened(template: #""elements": [{"text": "{{b}}"}]"#, data: "a,b\n1," + cell)
        #expect(opened.cards.first?.diagnostics.map(\.isLack) == (isError ? [true] : []))
    }

    @Test func anAmbiguousNumberIsNoProblemAsText() throws {
        #expect(try open(length: "0", data: "a;b\n1.200;0,5").messages == [])
    }

    @Test func coloursAndCountsTakeDecimalCommasToo() throws {
        let keys = #""backgroundColor": "rgba({{c}},{{a}})", "elements": [{"text": "{{n | repeat: '*'}}"}]"#
        let front = try Opened(template: keys, data: "c;a;n\n255,102,102;0,5;2,0").cards.first?.front
        #expect(front?.card.background == .color(Color(hex: 0xFF6666, alpha: 0.5)))
        #expect(front?.words == ["**"])
    }
}
