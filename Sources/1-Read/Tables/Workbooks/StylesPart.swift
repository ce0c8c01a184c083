/// The number formats of a workbook's cell styles (section 18.8).
struct StylesPart: XMLPart {
    /// By the index of the style.
    private(set) var formats: [NumberFormat] = []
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
            formats.append(format(withID: attributes["numFmtId"] ?? "0"))
        default:
            break
        }
    }

    private func format(withID id: String) -> NumberFormat {
        if let code = customCodesByID[id] { return NumberFormat(code) }
        return NumberFormat(builtIn: Int(id) ?? 0)
    }
}
