import CardPressFormats
import CardPressModel
import Testing

struct EmptyCellTests {
    private func card(_ keys: String) throws -> Card {
        let opened = try Opened(template: keys, data: "x,n\n ,1")
        #expect(opened.messages == [])
        return try #require(opened.cards.first?.plainCard)
    }

    @Test(arguments: [
        (#""transform": {"offset": ["{{x}}", 10]}"#, #""transform": {"offset": [0, 10]}"#),
        (#""transform": {"position": {"x": 5, "y": "{{x}}"}}"#, #""transform": {"position": [5, 0]}"#),
        (#""transform": {"size": ["{{x}}", 10]}"#, #""transform": {"size": ["100%", 10]}"#),
        (
            #""transform": {"size": ["{{x}}", "{{x}}"], "rotation": {"degrees": "{{x}}"}}"#,
            #""transform": {"size": null, "rotation": null}"#
        ),
        (#""transform": {"offset": ["{{x}}mm", "{{n}}mm"]}"#, #""transform": {"offset": [0, "1mm"]}"#),
        (#""focus": [0, "{{x}}"]"#, #""focus": [0, 0.5]"#),
        (#""shadow": {"offset": [3, "{{x}}"]}"#, #""shadow": {"offset": [3, 0]}"#),
    ])
    func leavesItsSideOfAPairAtTheDefault(keys: String, same: String) throws {
        let elements = try card(#""elements": [{"image": "a.png", \#(keys)}, {"image": "a.png", \#(same)}]"#).elements
        #expect(elements.first == elements.last)
    }

    @Test func leavesASideOfTheCardAtTheDefault() throws {
        #expect(try card(#""size": [500, "{{x}}"], "elements": []"#).size == CardSize(width: 500, height: 2000))
    }

    @Test func anEmptyTextInTheTemplateItselfIsStillAMistake() throws {
        let opened = try Opened(template: #""size": ["{{n}}", ""], "elements": []"#, data: "n\n1")
        #expect(opened.messages.map { $0.contains("is not a length") } == [true])
    }
}
