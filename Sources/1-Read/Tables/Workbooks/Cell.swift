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
        if let name = attributes["t"] {
            kind = Kind(rawValue: name) ?? .inlineString
        } else {
            kind = .number
        }
        hasMetadata = attributes["vm"] != nil
        styleIndex = Int(attributes["s"] ?? "0")
    }
}
