import CardPressSupport
import Testing

struct LetterCaseTests {
    @Test(arguments: [
        ("Name", "NAME"), ("Straße", "STRASSE"), ("ΟΔΟΣ", "οδος"), ("Имя", "ИМЯ"), ("E\u{301}pée", "épe\u{301}e"),
        ("한", "\u{1112}\u{1161}\u{11AB}"),
    ])
    func namesThatMatchFoldToTheSameBytes(first: String, second: String) {
        #expect(Array(first.caseFolded.utf8) == Array(second.caseFolded.utf8))
    }

    @Test(arguments: [("水", "气"), ("@", "`"), ("[a]", "{a}"), ("é", "e")])
    func otherNamesStayApart(first: String, second: String) {
        #expect(first.caseFolded != second.caseFolded)
    }

    @Test(arguments: [
        ("izmir", "tr", "İZMİR"), ("izmir", "az-Latn", "İZMİR"), ("izmir", nil, "IZMIR"), ("straße", "de", "STRASSE"),
        ("άλφα", "el", "ΑΛΦΑ"), ("", "tr", ""),
    ])
    func upperCaseFollowsTheLanguage(text: String, language: String?, expected: String) {
        #expect(text.uppercased(language: language) == expected)
    }

    @Test(arguments: [("ISPARTA", "tr", "ısparta"), ("ISPARTA", "en", "isparta"), ("ΟΔΟΣ", nil, "οδος")])
    func lowerCaseFollowsTheLanguage(text: String, language: String?, expected: String) {
        #expect(text.lowercased(language: language) == expected)
    }

    @Test(arguments: [
        "", "a", "A", "ab", "@", "`", "水", "气", "é", "E\u{301}", "e", "Maße", "MASSE", "k", "\u{212A}", "я", "Я",
    ])
    func comparingAgreesWithFolding(name: String) {
        for other in ["", "a", "AB", "`", "气", "É", "masse", "K", "я", "mas"] {
            #expect(name.equalsIgnoringCase(other) == (name.caseFolded == other.caseFolded), "\(other)")
        }
    }

    @Test(arguments: [
        ("Maße", ["Maße"]), ("maße", ["Maße"]), ("MASSE", ["Masse"]), ("v", ["v"]), ("maſſe", ["Maße", "Masse"]),
        ("w", []),
    ])
    func theClosestSpellingWins(name: String, expected: [String]) {
        #expect(["Maße", "Masse", "v", "V"].all(named: name) { $0 } == expected)
        #expect(["Maße", "Masse", "v", "V"].last(named: name) { $0 } == expected.last)
    }

    @Test(arguments: [127, 128, 129]) func longNamesAreComparedToTheirEnd(count: Int) {
        let start = String(repeating: "я", count: count - 1)
        #expect((start + "ж").equalsIgnoringCase(start.uppercased() + "Ж"))
        #expect(!(start + "ж").equalsIgnoringCase(start + "ш"))
    }
}
