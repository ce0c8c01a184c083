import CardPressDrawing
import CardPressModel
import CardPressSupport

@_exported import enum CardPressDrawing.PictureSize

/// How cards are drawn. Programs know it as `Renderer.Options`.
public struct RenderOptions: Sendable {
    /// What `jobs` can be.
    public static let jobCounts: ClosedRange<Int> = 1...1024

    /// Font files and folders, searched after a card's own and before the bundled ones.
    public var fonts: [String] = []
    /// The contents of font files, searched before `fonts`. Texts ask for them by their names.
    public var fontFiles: [[UInt8]] = []
    /// Whether installed fonts are searched last.
    public var usesSystemFonts: Bool = true
    /// Cards may read no file outside this folder, links resolved.
    public var root: String?
    /// The language of cards that name none.
    public var language: String?

    /// For a call that names no size.
    public var size: PictureSize = .scale(1)
    /// Takes the place of each card's bleed.
    public var bleed: Length?
    /// For finished art: lays each card out with no bleed, and fills the bleed with mirror images of its edges.
    public var extendsBleed: Bool = false
    /// Turns each finished front, and each back the other way.
    public var rotation: PictureRotation = .upright
    /// Draws a missing image as a box with its name, and makes the error a warning.
    public var drawsPlaceholders: Bool = false
    /// Draws the trim, the safe zone and the boxes of the elements over each card.
    public var showsGuides: Bool = false
    /// How hard to work on PNG and WebP files.
    public var compression: PNGCompression = .fast
    /// The most threads that one call may use. It starts as the number of cores, and stays within `jobCounts`.
    public var jobs: Int = min(Environment.usableCores, jobCounts.upperBound) {
        didSet { jobs = min(max(jobs, Self.jobCounts.lowerBound), Self.jobCounts.upperBound) }
    }

    /// Whether a warning fails its card.
    public var isStrict: Bool = false
    /// The errors that become warnings, which `isStrict` passes, so that the card is drawn with something lacking.
    /// Each must be one of `DiagnosticCode.allowable`.
    public var allowed: Set<DiagnosticCode> = []
    /// Warns also of what would print badly: small text, text near the cut, coarse pictures and art with no bleed.
    public var checksPrint: Bool = false
    /// What messages call the options, for a program that has names of its own for them, such as flags.
    public var optionNames: [OptionName: String] = [:]

    /// The kind of file or sheet settles it.
    package var surface: CardDrawing.Surface = .screen

    /// The defaults.
    public init() {}

    package func validate() throws(Failure) {
        guard let code = allowed.subtracting(DiagnosticCode.allowable).first else { return }
        let codes = DiagnosticCode.allowable.map(\.rawValue).joined(separator: ", ")
        throw Failure(.invalidOption, "\(code.rawValue) cannot be allowed", hint: "allow only \(codes)")
    }

    /// The options for pictures of that kind.
    package func saving(as format: PictureFormat) throws(CardError) -> RenderOptions {
        try CardError.wrapping(format.validate)
        var options = self
        options.surface = format.surface
        return options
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

    /// Any error as a user is told it.
    package func reported(_ error: any Error) -> CardError {
        var reported = CardError(wrapping: error)
        reported.diagnostics = reported.diagnostics.map { $0.respelled(as: optionNames) }
        return reported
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
