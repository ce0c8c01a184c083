import CardModel
import Rendering
import Support
import TextFormats
import Typesetting

func listFonts(_ arguments: Arguments, _ console: Console) throws -> Status {
    guard arguments.operands.isEmpty else {
        throw Failure("fonts takes no input", hint: "name a folder of your own with --fonts")
    }
    var options = RenderEngine.Setup()
    (options.fonts, options.usesSystemFonts) = (arguments.all(.fonts), !arguments.has(.noSystemFonts))
    let renderer = try RenderEngine(options)
    console.report(renderer.fonts.warnings)
    let fonts = renderer.fonts.common.all
    if console.printsJSON {
        let list = fonts.map { font in
            JSON(object: [
                "name": JSON(font.names.postScript), "family": JSON(font.names.family), "style": JSON(font.names.style),
                "source": JSON(font.source.rawValue), "path": font.path.map(JSON.init),
            ])
        }
        try console.finish(
            [
                "fonts": JSON(list),
                "standIns": JSON(.object(BundledFonts.standIns.map { JSON.Member($0.name, JSON($0.standIn)) })),
            ],
            hasCards: false)
        return .done
    }
    let column = { (text: String) in text + String(repeating: " ", count: max(2, 36 - text.count)) }
    let lines = fonts.map {
        column($0.names.postScript) + column("\($0.names.family) \($0.names.style)") + $0.source.rawValue
            + ($0.path.map { " " + $0.printable } ?? "")
    }
    try Console.output(
        (lines + BundledFonts.standIns.map { column($0.name) + column($0.standIn) + "stand-in" }).joined(
            separator: "\n") + "\n")
    return .done
}
