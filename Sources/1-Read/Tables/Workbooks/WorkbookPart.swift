import CardPressTextFormats

/// A workbook's main part, which lists its sheets (section 18.2).
struct WorkbookPart: XMLPart {
    /// What the workbook says of one sheet.
    struct Tab {
        let name: String
        /// Leads to the part that holds its cells.
        let relationshipID: String
        let isHidden: Bool
    }

    private(set) var tabs: [Tab] = []
    /// Whether dates count from 1904, as in workbooks from old Macs, rather than from 1900.
    private(set) var startsIn1904 = false
    /// Whether its writer left the formulas for a spreadsheet to work out.
    private(set) var awaitsCalculation = false

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("sheet", let attributes):
            let state = attributes["state"] ?? "visible"
            let tab = Tab(
                name: attributes["name"] ?? "", relationshipID: attributes["id"] ?? "", isHidden: state != "visible")
            tabs.append(tab)
        case .open("workbookPr", let attributes):
            if let flag = attributes["date1904"] { startsIn1904 = Self.isOn(flag) }
        case .open("calcPr", let attributes):
            awaitsCalculation = Self.isOn(attributes["fullCalcOnLoad"])
        default:
            break
        }
    }

    private static func isOn(_ flag: String?) -> Bool {
        flag == "1" || flag == "true"
    }
}
