import CardPressModel
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct SegmentLimitTests {
    private static let zigzag = "M0 0" + String(repeating: "l1 99l1-99", count: 50)
    private static let shadows =
        #""shadow": [\#(Array(repeating: #"{"radius": 0}"#, count: 16).joined(separator: ","))]"#
    private static let words = String(repeating: "Some words. ", count: 100)

    private func problems(of element: String, copies: Int) throws -> [Diagnostic] {
        let elements = Array(repeating: element, count: copies).joined(separator: ",")
        return try makeEngine().check(card(elements, size: "[500, 500]"), options: RenderOptions())
    }

    @Test(arguments: [
        (#"{"shape": "circle", "border": {"width": 4, "dash": 0.5}}"#, 200),
        (#"{"shape": "line", "border": {"dash": [0, 0, 0, 0.5]}}"#, 200),
        (#"{"shape": "star", "points": 1000}"#, 501),
        (#"{"shape": "star", "points": 100, "border": {"width": 200}}"#, 300),
        (#"{"path": "\#(zigzag)z"}"#, 60),
        (#"{"path": "\#(zigzag)", "border": {}}"#, 30),
        (#"{"elements": [], "clip": true, "frame": {"path": "\#(zigzag)"}}"#, 60),
        (#"{"color": "red", "mask": {"path": "\#(zigzag)z"}}"#, 60),
        (#"{"elements": [{"path": "\#(zigzag)z"}], \#(shadows)}"#, 4),
        (#"{"text": "\#(words)", "fontSize": 10, "border": {"width": 50}}"#, 10),
    ])
    func whatIsFineAloneIsRefusedInBulk(element: String, copies: Int) throws {
        #expect(try problems(of: element, copies: 1) == [])
        let problems = try problems(of: element, copies: copies)
        #expect(problems.map(\.code) == [.limitExceeded])
        #expect(problems.first?.message.contains("1,000,000 segments") == true)
    }

    @Test(arguments: ["0.00001", "1e-320"])
    func dashesTooFineToDrawAreRefused(dash: String) throws {
        let line = #"{"shape": "line", "border": {"dash": \#(dash)}}"#
        #expect(try problems(of: line, copies: 1).map(\.code) == [.limitExceeded])
    }

    @Test func aHugeShapeCostsNoMoreThanWhatShows() throws {
        let circle = #"{"shape": "circle", "border": {"width": 1e8}, "transform": {"size": [1e9, 1e9]}}"#
        #expect(try problems(of: circle, copies: 10) == [])
    }
}
