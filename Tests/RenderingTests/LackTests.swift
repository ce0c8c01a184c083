import CardPressModel
import CardPressRendering
import CardPressSupport
import Testing

@Suite struct LackTests {
    private let lack = Diagnostic(Failure(lack: .textCut, "it is cut", hint: "shorten it"), severity: .warning)

    private func reported(_ diagnostic: Diagnostic, allowing allowed: Set<DiagnosticCode>, isStrict: Bool = false)
        throws -> Diagnostic
    {
        var options = RenderOptions()
        options.allowed = allowed
        options.isStrict = isStrict
        return try #require(options.reported([diagnostic], card: nil).first)
    }

    @Test func aLackIsAnErrorThatNamesTheWayOutLast() throws {
        let error = try reported(lack, allowing: [.leftOut])
        #expect(error.severity == .error)
        #expect(error.hint == "shorten it; `Renderer.Options.allowed` set to text-cut draws the card as it is")
        #expect(try reported(error, allowing: []) == error)
    }

    @Test(arguments: [false, true])
    func anAllowedLackIsAWarning(isStrict: Bool) throws {
        let warning = try reported(lack, allowing: [.textCut], isStrict: isStrict)
        #expect(warning.severity == .warning)
        #expect(warning.hint == "shorten it")
    }

    @Test func aPlainWarningWithTheSameCodeStaysOne() throws {
        let warning = Diagnostic(.warning, .unknownFont, "the font has no such axis")
        #expect(try reported(warning, allowing: []).severity == .warning)
    }
}
