import CardPressSupport
import CardPressTextFormats

/// A cell as a sheet stores it (section 18.3.1.4).
struct Cell {
    /// What the value is. The raw values are those of the `t` attribute (section 18.18.11).
    enum Kind: String {
        case number = "n"
        /// The index of one of the workbook's shared strings.
        case sharedString = "s"
        case inlineString = "inlineStr"
        /// The text that a formula gave.
        case formulaString = "str"
        case boolean = "b"
        case error = "e"
        /// In ISO 8601. Most dates are numbers with a format instead.
        case date = "d"
    }

    let kind: Kind
    /// Nil when the cell's own is not a number.
    let styleIndex: Int?
    var value = ""
    /// It stands in for the value.
    var inlineText: RichText?
    /// Empty for one that it shares with another cell.
    var formula: String?
    /// Whether its real value lies in another part, as that of a picture does.
    private let hasMetadata: Bool

    /// For older readers, Excel saves a picture in a cell as an error. Google Sheets and WPS save a formula.
    var holdsPicture: Bool {
        if hasMetadata, kind == .error, value == "#VALUE!" { return true }
        guard let function = formula?.prefix(while: { $0 != "(" }).split(separator: ".").last else { return false }
        return ["IMAGE", "DISPIMG"].contains(function.uppercased())
    }

    /// A value of an unknown kind is taken as text.
    init(attributes: [String: String]) {
        kind = attributes["t"].map { Kind(rawValue: $0) ?? .inlineString } ?? .number
        hasMetadata = attributes["vm"] != nil
        styleIndex = Int(attributes["s"] ?? "0")
    }
}

/// Turns stored cells into text, with what the sheets of a workbook share.
struct CellFormatter {
    private static let midnight = "T00:00:00"
    private static let dateLength = "yyyy-mm-dd".count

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
                    hint: ShownValue.calculationHint)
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
        cell.formula != nil && cell.kind != .formulaString ? .withoutResult : ShownValue(text: "")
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

/// A workbook's cell styles (section 18.8).
struct StylesPart: XMLPart {
    struct Style {
        var format = NumberFormat.general
        /// Of its font.
        var traits: Set<RichText.Trait> = []
    }

    private(set) var styles: [Style] = []
    /// Those of conditional formats follow the ones that cells count.
    private var fonts: [Set<RichText.Trait>] = []
    private var isInFont = false
    private var customCodesByID: [String: String] = [:]
    /// Named styles are `xf` elements too, but cells do not count them.
    private var isInCellStyles = false

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("numFmt", let attributes):
            customCodesByID[attributes["numFmtId"] ?? ""] = attributes["formatCode"]
        case .open("cellXfs", _):
            isInCellStyles = true
        case .close("cellXfs", _):
            isInCellStyles = false
        case .open("xf", let attributes) where isInCellStyles:
            let font = attributes["fontId"].flatMap { Int($0) } ?? 0
            let traits = fonts.indices.contains(font) ? fonts[font] : []
            styles.append(Style(format: format(withID: attributes["numFmtId"] ?? "0"), traits: traits))
        case .open("font", _):
            fonts.append([])
            isInFont = true
        case .close("font", _):
            isInFont = false
        case .open(let name, let attributes) where isInFont:
            if let trait = RichText.Trait(element: name, value: attributes["val"]) {
                fonts[fonts.count - 1].insert(trait)
            }
        default:
            break
        }
    }

    private func format(withID id: String) -> NumberFormat {
        if let code = customCodesByID[id] { return NumberFormat(code) }
        return NumberFormat(builtIn: Int(id) ?? 0)
    }
}
