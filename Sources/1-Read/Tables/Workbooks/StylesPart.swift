import CardPressTextFormats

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
