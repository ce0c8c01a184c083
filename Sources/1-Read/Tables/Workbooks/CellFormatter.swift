import CardPressSupport

/// Turns stored cells into text, with what the sheets of a workbook share.
struct CellFormatter {
    private static let midnight = "T00:00:00"
    private static let dateLength = "yyyy-mm-dd".count
    private static let calculationHint = "recalculate the workbook in a spreadsheet and save it"

    let sharedStrings: [RichText]
    let styles: [StylesPart.Style]
    let startsIn1904: Bool
    /// Then a formula whose result is 0 may never have been worked out: libraries save that in place of a result.
    let awaitsCalculation: Bool

    func show(_ cell: Cell) -> ShownValue {
        if cell.holdsPicture { return .picture }
        if let text = cell.inlineText { return show(text, in: style(of: cell)) }
        let value = cell.value
        guard !value.isEmpty else { return showEmpty(cell) }

        switch cell.kind {
        case .number:
            guard let number = Double(decimal: value.trimmed) else { return ShownValue(text: value) }
            var shown = style(of: cell).format.show(number, startsIn1904: startsIn1904)
            // A stored number leaves no doubt, even if it looks like a typed 1.200, and tells nothing of typed ones.
            if shown.numeral == nil, shown.text.utf8.contains(where: { $0 == .period || $0 == .comma }) {
                shown.numeral = shown.text
            }
            if awaitsCalculation, cell.formula != nil, number == 0 {
                shown.note = Failure(
                    lack: .doubtfulData, "its formula was saved as 0 and left to be worked out",
                    hint: Self.calculationHint)
            }
            return shown
        case .sharedString:
            guard let index = Int(value), sharedStrings.indices.contains(index) else {
                return ShownValue(
                    text: "", note: Failure(lack: .doubtfulData, "its text is missing", hint: "save the workbook again")
                )
            }
            return show(sharedStrings[index], in: style(of: cell))
        case .inlineString, .formulaString:
            return style(of: cell).format.show(RichTextReader.unescaped(value).withoutPadding)
        case .boolean:
            return ShownValue(text: value == "0" ? "FALSE" : "TRUE")
        case .error:
            return ShownValue(error: value)
        case .date:
            let format = style(of: cell).format
            if format.isDate, let serial = DatePattern.serial(ofISODate: value, startsIn1904: startsIn1904) {
                return format.show(serial, startsIn1904: startsIn1904)
            }
            return ShownValue(text: value.hasSuffix(Self.midnight) ? String(value.prefix(Self.dateLength)) : value)
        }
    }

    /// Only a formula that gives text can have an empty result.
    private func showEmpty(_ cell: Cell) -> ShownValue {
        guard cell.formula != nil, cell.kind != .formulaString else { return ShownValue(text: "") }
        let note = Failure(lack: .doubtfulData, "its formula has no saved result", hint: Self.calculationHint)
        return ShownValue(text: "", note: note)
    }

    private func show(_ text: RichText, in style: StylesPart.Style) -> ShownValue {
        let characters = text.characters.withoutPadding
        var shown = style.format.show(characters)
        if shown.text == characters { shown.runs = text.styled(inCellWith: style.traits) }
        return shown
    }

    private func style(of cell: Cell) -> StylesPart.Style {
        guard let index = cell.styleIndex, styles.indices.contains(index) else { return StylesPart.Style() }
        return styles[index]
    }
}
