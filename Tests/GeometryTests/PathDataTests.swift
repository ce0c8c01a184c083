import CardPressGeometry
import CardPressSupport
import Testing

struct PathDataTests {
    private func corners(_ data: String) throws -> [Point] {
        try PathData(parsing: data).path.polylines(tolerance: 0.001, isClosed: false).flatMap(\.points)
    }

    @Test(arguments: [
        ("M0 0 L10 0 L10 5 Z", "m0,0h10v5z"),
        ("M1 1 L3 1 L3 4", "M1 1 3 1 3 4"),
        ("M1 1 L3 1 L3 4", "\n m 1,1\t2,0 , 0,3\r\n"),
        ("M1 -2.5 L0.5 30", "M1-2.5.5+3e1"),
        ("M0 0 C0 1 2 1 2 0 C2 -1 4 -1 4 0", "M0 0c0 1 2 1 2 0s2-1 2 0"),
        ("M0 0 Q1 2 2 0 Q3 -2 4 0", "M0 0Q1 2 2 0T4 0"),
        ("M0 0 L1 0 C1 0 2 1 3 0", "M0 0 L1 0 S2 1 3 0"),
        ("M0 0 A5 5 0 0 1 10 0", "M0 0a5 5 0 0110 0"),
        ("M0 0 A5 5 0 0 1 10 0", "M0 0 A1 1 0 0 1 10 0"),
        ("M0 0 L10 0", "M0 0 A0 5 0 0 1 10 0"),
        ("M2 2 L5 2 L5 5 Z M2 2 L2 0", "M2 2h3v3zv-2"),
        ("M0 0 L1 1", "M50 50 M0 0 L1 1 M90 90"),
    ])
    func spellingsOfOnePathAgree(plain: String, terse: String) throws {
        #expect(try corners(terse) == corners(plain))
    }

    /// A chord of 6 across a circle of radius 5 lies 4 from its centre.
    @Test(
        arguments: [
            ("M0 0 A5 5 0 0 1 6 0", [0, -1, 6, 0]), ("M0 0 A5 5 0 0 0 6 0", [0, 0, 6, 1]),
            ("M0 0 A5 5 0 1 1 6 0", [-2, -9, 8, 0]), ("M0 0 A5 5 0 1 0 6 0", [-2, 0, 8, 9]),
            ("M0 0 A10 5 90 0 1 0 20", [0, 0, 5, 20]), ("M0 0 A5 5 0 1 1 0.000001 0", [-5, -10, 5, 0]),
            ("M0 0 C0 4 8 4 8 0", [0, 0, 8, 3]), ("M0 0 Q5 10 10 0", [0, 0, 10, 5]),
        ] as [(String, [Double])])
    func curvesReachAsFarAsTheyShould(data: String, expected: [Double]) throws {
        let bounds = try PathData(parsing: data).path.tightBounds
        #expect((bounds.low - Point(expected[0], expected[1])).length < 0.001)
        #expect((bounds.high - Point(expected[2], expected[3])).length < 0.001)
    }

    @Test(arguments: [
        ("M0 0h1v1z", false), ("M0 0h1v1", true), ("m.1 .1l.2 0 0 .2-.2-.2", false), ("M0 0h1v1zh2", true),
    ])
    func itKnowsWhetherItIsOpen(data: String, isOpen: Bool) throws {
        #expect(try PathData(parsing: data).isOpen == isOpen)
    }

    @Test(arguments: [
        ("", "the path draws nothing"),
        ("M1 1", "the path draws nothing"),
        ("art/é.svg", #"expected "M" at character 1 of the path, "art/é.svg""#),
        ("M0 0 L1", "expected a number where the path ends"),
        ("M0 0 L1 L2 2", #"expected a number at character 9 of the path, "L2 2""#),
        ("M0 0 X1 1", #"expected a command at character 6 of the path, "X1 1""#),
        ("M0 0h1z 5", #"expected a command at character 9 of the path, "5""#),
        ("M0 0 A1 1 0 2 0 1 1", #"expected 0 or 1 at character 13 of the path, "2 0 1 1""#),
        ("M0 0 H1e99", #"expected a smaller number at character 7 of the path, "1e99""#),
    ])
    func mistakesAreToldWithTheirPlace(data: String, cause: String) {
        #expect(#expect(throws: Failure.self) { try PathData(parsing: data) }?.cause == cause)
    }

    @Test func aLongPathIsRefused() {
        #expect(throws: Limit.pathTooLong) { try PathData(parsing: "M0 0h" + String(repeating: "1 ", count: 10_001)) }
    }
}
