import CardPress
import CardPressTestCards
import CardPressTestSupport
import Foundation
import Testing

struct DiagnosticCodeTests {
    @Test(
        arguments: [
            ("{", .invalidSyntax),
            (#"{"text": "a", "fontSize": "big"}"#, .invalidValue),
            (#"{"text": "a", "language": "jp"}"#, .invalidValue),
            (#"{"text": "a", "language": "Chinese"}"#, .invalidValue),
            (#"{"text": "a", "fontsiz": 9}"#, .unknownKey),
            (#"{"text": "a", "grow": 1}"#, .ignoredKey),
            (#"{"text": "<b>a", "markup": true}"#, .invalidMarkup),
            (#"{"style": "none"}"#, .invalidTemplate),
            (#"{"each": 1, "text": "{{none}}"}"#, .unknownField),
            (#"{"image": "none.png"}"#, .missingFile),
            (#"{"image": "https://example.invalid/a.png"}"#, .outsideRoot),
            (#"{"image": "README.md"}"#, .invalidImage),
            (#"{"text": "a", "textFont": "Nope"}"#, .unknownFont),
            (#"{"text": "\u0f40"}"#, .missingGlyph),
            (#"{"text": "one two three", "minFontSize": 50, "lineLimit": 1}"#, .textCut),
            (#"{"stack": "vertical", "elements": [{"color": "red", "transform": {"size": [9, 200]}}]}"#, .overflow),
            (#"{"each": 20000, "color": "red"}"#, .limitExceeded),
        ] as [(String, DiagnosticCode)])
    func eachKindOfProblemHasItsCode(element: String, code: DiagnosticCode) throws {
        let problems: [Diagnostic]
        do {
            problems = try makeRenderer().check(card(element))
        } catch let error as CardError {
            problems = error.diagnostics
        }
        #expect(problems.map(\.code) == [code])
    }

    @Test(arguments: [
        (#", "code": "later""#, DiagnosticCode.other), (#", "code": "text-cut""#, .textCut),
    ])
    func oneFromALaterReleaseIsDecoded(member: String, code: DiagnosticCode) throws {
        let json = #"{"severity": "warning", "message": "m"\#(member)}"#
        #expect(try JSONDecoder().decode(Diagnostic.self, from: Data(json.utf8)).code == code)
    }

    @Test func theManualListsEveryCode() throws {
        let manual =
            try String(contentsOfFile: project + "/docs/command-line.md", encoding: .utf8)
            + String(contentsOfFile: project + "/docs/printing.md", encoding: .utf8)
        #expect(DiagnosticCode.allCases.filter { !manual.contains("| `\($0.rawValue)` |") } == [])
    }
}
