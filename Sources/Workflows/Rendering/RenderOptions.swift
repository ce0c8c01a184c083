import CardPressDrawing
import CardPressModel
import CardPressSupport

/// What one call to a `RenderEngine` may choose. None of it bears on what the engine keeps.
package struct RenderOptions: Sendable {
    package static let jobCounts: ClosedRange<Int> = 1...1024

    package var scale: Canvas.Scale = .factor(1)
    /// Takes the place of each card's own.
    package var bleed: Length?
    /// For cards that name none.
    package var language: String?
    package var surface: CardDrawing.Surface = .screen
    /// Whether each card is laid out with no bleed, which mirror images of its edges then fill.
    package var extendsBleed: Bool = false
    package var rotation: PictureRotation = .upright
    /// Whether what would print badly is warned of.
    package var checksPrint: Bool = false
    package var showsGuides: Bool = false
    /// Whether a missing image is drawn as a box with its name, and is only a warning.
    package var drawsPlaceholders: Bool = false
    package var compression: PNGCompression = .fast
    /// Whether a warning fails its card.
    package var isStrict: Bool = false
    /// The codes of what a card may lack and still be drawn.
    package var allowed: Set<DiagnosticCode> = []
    /// The most threads that the call may use.
    package var jobs: Int = min(Environment.usableCores, jobCounts.upperBound)
    package var optionNames: [OptionName: String] = [:]

    package init() {}

    /// Throws for what the command would refuse.
    package func validate() throws(Failure) {
        guard let code = allowed.subtracting(DiagnosticCode.allowable).first else { return }
        let codes = DiagnosticCode.allowable.map(\.rawValue).joined(separator: ", ")
        throw Failure(.invalidOption, "\(code.rawValue) cannot be allowed", hint: "allow only \(codes)")
    }

    /// The options for one side of a card. A back turns against its front, so that their tops still meet on paper.
    package func drawing(_ side: Side) -> RenderOptions {
        var options = self
        if side == .back, rotation.isSideways { options.rotation = rotation == .right ? .left : .right }
        return options
    }

    /// Whether a card with these problems must not be drawn.
    func fails(_ diagnostics: [Diagnostic]) -> Bool {
        diagnostics.contains(where: isError)
    }

    /// The problems as a user is told them: with the card's name, without repeats, and with their final severity.
    package func reported(_ diagnostics: [Diagnostic], card name: String?) -> [Diagnostic] {
        var seen = Set<Diagnostic>()
        return diagnostics.compactMap { found in
            var diagnostic = found
            diagnostic.card = name?.printable
            diagnostic.isLack = false
            if isError(found) {
                diagnostic.severity = .error
                if found.isLack { diagnostic.hint = Self.hint(endingInWayOutOf: found) }
            }
            diagnostic = diagnostic.respelled(as: optionNames)
            return seen.insert(diagnostic).inserted ? diagnostic : nil
        }
    }

    private func isError(_ diagnostic: Diagnostic) -> Bool {
        if diagnostic.severity == .error { return true }
        return (isStrict || diagnostic.isLack) && !allowed.contains(diagnostic.code)
    }

    private static func hint(endingInWayOutOf lack: Diagnostic) -> String {
        let wayOut = "\(OptionName.allowed.set(to: lack.code.rawValue)) draws the card as it is"
        return lack.hint.map { "\($0); \(wayOut)" } ?? wayOut
    }
}
