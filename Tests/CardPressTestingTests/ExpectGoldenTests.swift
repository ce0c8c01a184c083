import CardPressTestCards
import CardPressTesting
import Testing

/// These fail before any golden is looked for, so they write nothing beside this file.
struct ExpectGoldenTests {
    @Test func theFailureOfAPicturePointsAtTheCaller() {
        let callLine = #line + 2
        withKnownIssue {
            expectGolden(png: [1], named: "none")
        } matching: { issue in
            issue.sourceLocation?.fileID == #fileID && issue.sourceLocation?.line == callLine
        }
    }

    @Test func theFailureOfACardPointsAtTheCaller() throws {
        let broken = try card(#"{"image": "lost.png"}"#)
        let callLine = #line + 2
        withKnownIssue {
            expectGolden(broken, named: "none")
        } matching: { issue in
            issue.sourceLocation?.fileID == #fileID && issue.sourceLocation?.line == callLine
        }
    }
}
