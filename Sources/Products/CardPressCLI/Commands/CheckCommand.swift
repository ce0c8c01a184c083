import CardPress

/// `cardpress check` finds the problems that rendering would, and shows where each element goes.
enum CheckCommand: Command {
    static let synopsis = "INPUT... [--json]"
    static let summary = "find problems and show the layout, writing nothing"
    static let examples = ["check deck --strict", "check deck --print --bleed 0.125in", "check card.json --json"]

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        var cards = CardTally(console)
        let deck = try arguments.deck()
        try arguments.renderer().run(deck, .measure) { event in
            try cards.tell(of: event)
            if case .card(let card) = event { try showLayout(of: card, on: console) }
        }

        // The errors of the run itself are names that collide.
        let conflictCount = cards.runDiagnostics.count { $0.severity == .error }
        let isOK = cards.isOK && conflictCount == 0
        var verdict = cards.troubles.isEmpty && cards.runDiagnostics.isEmpty ? ": no problems" : cards.troubles
        if conflictCount > 0 { verdict += ", \(Toolkit.counted(conflictCount, "picture")) with another's name" }
        console.inform("Checked \(Toolkit.counted(cards.done, "card"))\(verdict)")

        try console.json?.finish([
            "ok": JSON(isOK), "failed": JSON(cards.failed), "diagnostics": JSON(cards.runDiagnostics),
        ])
        return ExitStatus(isOK: isOK)
    }

    private static func showLayout(of card: CardResult<MeasuredCard>, on console: Console) throws {
        if let json = console.json {
            let sides = card.sides.map { side, measured in
                JSON(object: [
                    "side": JSON(side.rawValue),
                    "width": JSON(measured.width),
                    "height": JSON(measured.height),
                    "elements": JSON(measured.elements.map(\.json)),
                ])
            }
            try json.add(card: JSON(card: card, and: [("sides", JSON(sides))]))
        } else if !console.isQuiet {
            let lines = card.sides.flatMap { side, measured in
                ["\(card.name(of: side)): \(measured.width)×\(measured.height)"]
                    + measured.elements.map { "  " + $0.line }
            }
            try Console.output(lines: lines)
        }
    }
}

extension MeasuredElement {
    /// An element stands further in than its group.
    fileprivate var line: String {
        func tenths(_ measure: Double) -> String { Toolkit.rounded(measure, places: 1) }

        let indent = String(repeating: "  ", count: depth)
        let place = "\(tenths(box.width))×\(tenths(box.height)) at \(tenths(box.x)),\(tenths(box.y))"
        guard let text else { return "\(indent)\(title): \(place)" }

        let fonts = text.fonts.joined(separator: " + ")
        return
            "\(indent)\(title): \(place), \(fonts) \(tenths(text.fontSize)) px, \(Toolkit.counted(text.lines.count, "line"))"
    }

    fileprivate var json: JSON {
        JSON(
            object: ["type": JSON(kind.rawValue), "id": id.map(JSON.init), "path": JSON(path), "box": box.json],
            and: text?.json.members ?? [])
    }
}

extension MeasuredElement.FittedText {
    fileprivate var json: JSON {
        JSON(object: [
            "text": JSON(source),
            "font": fonts.first.map(JSON.init),
            "fonts": JSON(fonts),
            "fontSize": JSON(rounding: fontSize),
            "lines": JSON(lines.count),
            "truncated": JSON(isCut),
            "textBox": box.json,
        ])
    }
}

extension MeasuredElement.Box {
    fileprivate var json: JSON {
        JSON(object: [
            "x": JSON(rounding: x),
            "y": JSON(rounding: y),
            "width": JSON(rounding: width),
            "height": JSON(rounding: height),
            "rotation": JSON(rounding: rotation),
        ])
    }
}

extension JSON {
    /// To four decimals.
    fileprivate init(rounding measure: Double) {
        self.init((measure * 1e4).rounded() / 1e4)
    }
}
