import CardPress
import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTextFormats
import CardPressTypesetting

/// `cardpress fonts` lists the fonts in the order that they are searched, and then the names that others stand in for.
struct FontsCommand: Command {
    static let usage = Usage(
        synopsis: "[--json]",
        summary: "list the fonts, and where each comes from",
        options: [.fonts, .noSystemFonts, .json],
        examples: ["fonts --no-system-fonts"])

    /// In characters, as is the gap.
    private static let columnWidth = 36
    private static let smallestGap = 2

    private let console: Console
    private let options: Renderer.Options

    init(_ arguments: Arguments, console: Console) throws {
        guard arguments.operands.isEmpty else {
            throw Failure(.invalidOption, "fonts takes no input", hint: "name a folder of your own with --fonts")
        }
        self.console = console
        options = try Renderer.Options(arguments)
    }

    func run() throws -> ExitStatus {
        let library = try Renderer(options: options).engine.fonts
        console.report(library.warnings)

        let fonts = library.common.all
        if let json = console.json {
            let standIns = BundledFonts.standIns.map { JSON.Member($0.name, JSON($0.standIn)) }
            try json.finishWithoutCards(["fonts": JSON(fonts.map(Self.json)), "standIns": JSON(.object(standIns))])
        } else {
            let standIns = BundledFonts.standIns.map { Self.row($0.name, $0.standIn, origin: "stand-in") }
            try Console.output(lines: fonts.map(Self.row) + standIns)
        }
        return .done
    }

    private static func json(of font: FontEntry) -> JSON {
        JSON(object: [
            "name": JSON(font.names.postScript),
            "family": JSON(font.names.family),
            "style": JSON(font.names.style),
            "source": JSON(font.source.rawValue),
            "path": font.path.map(JSON.init),
        ])
    }

    private static func row(of font: FontEntry) -> String {
        var origin = font.source.rawValue
        if let path = font.path { origin += " " + path }
        return row(font.names.postScript, "\(font.names.family) \(font.names.style)", origin: origin)
    }

    private static func row(_ name: String, _ meaning: String, origin: String) -> String {
        column(name) + column(meaning) + origin
    }

    private static func column(_ text: String) -> String {
        text + String(repeating: " ", count: max(smallestGap, columnWidth - text.count))
    }
}
