import CardPressModel
import CardPressSupport
import Testing

struct DiagnosticTests {
    private let place = Diagnostic.Location(file: "a.csv", line: 2)

    @Test func aFailureTakesThePlaceItIsGiven() {
        let found = Diagnostic.all(in: Failure(.other, "it broke", hint: "mend it"), at: place)
        #expect(found.map(\.description) == ["a.csv:2: error: it broke; mend it"])
    }

    @Test func aCardErrorKeepsItsOwnPlace() {
        let error = CardError(.other, "it broke", hint: nil, at: Diagnostic.Location(file: "b.json"))
        #expect(Diagnostic.all(in: error, at: place).map(\.description) == ["b.json: error: it broke"])
    }
}
