import CardPress

/// `cardpress fonts` lists the fonts in the order that they are searched, and then the names that others stand in for.
enum FontsCommand: Command {
    static let synopsis = "[--json]"
    static let summary = "list the fonts, and where each comes from"
    static let examples = ["fonts --no-system-fonts"]

    /// In characters, as is the gap.
    private static let columnWidth = 36
    private static let smallestGap = 2

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        guard arguments.operands.isEmpty else {
            throw refusal("fonts takes no input", hint: "name a folder of your own with --fonts")
        }
        let renderer = try arguments.renderer()
        console.report(renderer.fontWarnings)

        let fonts = try renderer.availableFonts()
        if let json = console.json {
            let standIns = JSON(object: [:], and: AvailableFont.standIns.map { ($0.name, JSON($0.standIn)) })
            try json.finishWithoutCards(["fonts": JSON(fonts.map(Self.json)), "standIns": standIns])
        } else {
            let standIns = AvailableFont.standIns.map { column($0.name) + column($0.standIn) + "stand-in" }
            try Console.output(lines: fonts.map(row) + standIns)
        }
        return .done
    }

    private static func json(of font: AvailableFont) -> JSON {
        JSON(object: [
            "name": JSON(font.name),
            "family": JSON(font.family),
            "style": JSON(font.style),
            "source": JSON(font.source.rawValue),
            "path": font.path.map(JSON.init),
        ])
    }

    private static func row(of font: AvailableFont) -> String {
        let origin = [font.source.rawValue, font.path].compactMap(\.self).joined(separator: " ")
        return column(font.name) + column("\(font.family) \(font.style)") + origin
    }

    private static func column(_ text: String) -> String {
        text + String(repeating: " ", count: max(smallestGap, columnWidth - text.count))
    }
}
