import Support

/// Turns stored cells into text, with what the sheets of a workbook share.
struct CellFormatter {
    private static let midnight = "T00:00:00"
    private static let dateLength = "yyyy-mm-dd".count
    private static let calculationHint = "recalculate the workbook in a spreadsheet and save it"

    let sharedStrings: [String]
    /// By the index of the style.
    let formats: [NumberFormat]
    let startsIn1904: Bool
    /// Then a formula whose result is 0 may never have been worked out: libraries save that in place of a result.
    let awaitsCalculation: Bool

    func show(_ cell: Cell) -> ShownValue {
        let value = cell.value
        guard !value.isEmpty else { return showEmpty(cell) }

        switch cell.kind {
        case .number:
            guard let number = Double(decimal: value.trimmed) else { return ShownValue(text: value) }
            var shown = format(of: cell).show(number, startsIn1904: startsIn1904)
            // A stored number leaves no doubt, even if it looks like a typed 1.200, and tells nothing of typed ones.
            if shown.numeral == nil, shown.text.utf8.contains(where: { $0 == .period || $0 == .comma }) {
                shown.numeral = shown.text
            }
            if awaitsCalculation, cell.hasFormula, number == 0 {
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
            return format(of: cell).show(sharedStrings[index].withoutPadding)
        case .inlineString, .formulaString:
            return format(of: cell).show(RichText.unescaped(value).withoutPadding)
        case .boolean:
            return ShownValue(text: value == "0" ? "FALSE" : "TRUE")
        case .error:
            return ShownValue(error: value)
        case .date:
            return ShownValue(text: value.hasSuffix(Self.midnight) ? String(value.prefix(Self.dateLength)) : value)
        }
    }

    /// Only a formula that gives text can have an empty result.
    private func showEmpty(_ cell: Cell) -> ShownValue {
        guard cell.hasFormula, cell.kind != .formulaString else { return ShownValue(text: "") }
        let note = Failure(lack: .doubtfulData, "its formula has no saved result", hint: Self.calculationHint)
        return ShownValue(text: "", note: note)
    }

    private func format(of cell: Cell) -> NumberFormat {
        guard let index = cell.styleIndex, formats.indices.contains(index) else { return .general }
        return formats[index]
    }
}
