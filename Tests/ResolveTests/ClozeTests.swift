import Testing

struct ClozeTests {
    @Test(
        arguments: [
            ("{{c1::Paris}} is a capital\t", [["[…] is a capital", "Paris is a capital"]]),
            ("{{c1::a}} b", [["[…] b", "a b"]]),
            ("{{c1::a::hint}} b\tmore", [["[hint] b", "a b\nmore"]]),
            ("{{c10::a}} {{c2::b}} {{c2::c}}\t", [["a […] […]", "a b c"], ["[…] b c", "a b c"]]),
            ("{{c1::a {{c2::b::x}}::y}}\t", [["[y]", "a b"], ["a [x]", "a b"]]),
            ("{{c1,2::a}} {{c2::b}}\t", [["[…] b", "a b"], ["[…] […]", "a b"]]),
            ("{{c1::a {{c2::b}} }\t", [["{{c1::a […] }", "{{c1::a b }"]]),
            ("{{c1::a\t{{c::b}}", [["{{c1::a", "{{c::b}}"]]),
            ("{{c0::a}} {{c2::b}}\t", [["a […]", "a b"]]),
            ("Title\t{{c1::a::x}} b", [["Title", "a b"]]),
        ], ["true", "false"])
    func eachNumberIsACard(note: (row: String, sides: [[String]]), isHTML: String) throws {
        let opened = try Opened("a.txt", among: ["a.txt": "#separator:tab\n#html:\(isHTML)\n" + note.row])
        #expect(opened.cards.map { $0.faces.compactMap(\.words.last) } == note.sides)
    }

    @Test func theCardsOfANoteHaveTheirOwnNumbersAndShareItsTags() throws {
        let opened = try Opened("a.csv", among: ["a.csv": "front,back,tags\n{{c1::a}} {{c2::b}},,x\nc,d,y"])
        #expect(opened.file.pendingCards().map(\.number) == [1, 2, 3])
        #expect(opened.cards.map(\.front?.card.tags) == [["x"], ["x"], ["y"]])
    }
}
