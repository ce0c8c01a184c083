import CardPressResolve
import Testing

struct FieldRangeTests {
    /// For each text, the words that come from fields.
    private func fields(on face: ResolvedFace?) -> [[String]] {
        (face?.texts ?? []).map { $0.spans.map(\.markup).filter { $0.field != nil }.map(\.text) }
    }

    @Test(arguments: [("שלום", ["שלום"]), ("Ann", [])])
    func fieldsAreToldApartOnlyWhereSomethingRunsFromRightToLeft(name: String, expected: [String]) throws {
        let opened = try Opened(template: #""elements": [{"text": "by {{name}}!"}]"#, data: "name\n\(name)")
        #expect(fields(on: opened.cards[0].front) == [expected])
    }

    @Test func aFlashcardKeepsTheFieldsOfItsTemplate() throws {
        var options = ReadingOptions()
        options.front = "{{he}} · 2 forms"
        options.back = "en"
        let card = try Opened("t.csv", among: ["t.csv": "he,en\nשלום,peace"], options: options).cards[0]
        #expect(fields(on: card.front) == [["שלום"]])
        #expect(fields(on: card.back) == [["שלום"], []])
    }
}
