import CardPressSupport
import CardPressTextFormats

/// Gathers one cell of an OpenDocument sheet (9.1.4), with its paragraphs (6.1).
struct OpenCell {
    /// The elements whose text is the cell's. That of any other, such as a comment, is not.
    private static let textElements: Set<String> = [
        "text:p", "text:h", "text:span", "text:a", "text:date", "text:sheet-name", "text:title",
    ]
    /// What one `text:s` may stand for. It keeps the text in proportion to the file.
    private static let mostSpaces = 256

    let attributes: [String: String]
    /// Then a merged cell lies over it, and it shows nothing.
    private let isCovered: Bool
    /// Each with what its spans switch on and off.
    private var runs: [(text: String, changes: OpenStyles.Changes)] = []
    /// For each element that is open, what holds inside it. Nil where the text is not the cell's.
    private var open: [OpenStyles.Changes?] = []
    private var paragraphCount = 0
    private var hasPicture = false

    init(attributes: [String: String], isCovered: Bool = false) {
        self.attributes = attributes
        self.isCovered = isCovered
    }

    /// True once the cell has ended.
    mutating func take(_ event: XMLEvent, styles: OpenStyles) -> Bool {
        switch event {
        case .text(let text):
            write(collapsing: text)
        case .open(let name, let attributes):
            start(name, attributes: attributes, styles: styles)
        case .close(_, let text):
            write(collapsing: text)
            return open.popLast() == nil
        case .instruction:
            break
        }
        return false
    }

    /// `font` are the traits of the whole cell.
    func shown(inFont font: @autoclosure () -> Set<RichText.Trait>) -> ShownValue {
        guard !isCovered else { return ShownValue(text: "") }
        let text = runs.map(\.text).joined().withoutPadding
        if attributes["calcext:value-type"] == "error" { return ShownValue(error: text) }
        if hasPicture, text.isEmpty { return .picture }

        switch attributes["office:value-type"] {
        case "float", "currency", "percentage":
            guard let value = attributes["office:value"].flatMap(Double.init(decimal:)) else { break }
            return number(value, shownAs: paragraphCount > 0 ? text : NumberFormat.showPlainly(value))
        case "boolean":
            return ShownValue(text: attributes["office:boolean-value"] == "true" ? "TRUE" : "FALSE")
        case "date":
            let date = attributes["office:date-value"] ?? ""
            let serial = DatePattern.serial(ofISODate: date, startsIn1904: false)
            return ShownValue(text: paragraphCount > 0 ? text : date, dateSerial: serial)
        case nil where attributes["table:formula"] != nil && paragraphCount == 0:
            return .withoutResult
        default:
            break
        }

        var shown = ShownValue(text: paragraphCount > 0 ? text : attributes["office:string-value"] ?? "")
        if runs.contains(where: { !$0.changes.isEmpty }) {
            let font = font()
            let rich = RichText(runs: runs.map { RichText.Run(text: $0.text, traits: font.changed(by: $0.changes)) })
            shown.runs = rich.styled(inCellWith: font)
        }
        return shown
    }

    /// As in a workbook, a key gets the digits that are shown if the text is no more than those, and a sum the value.
    private func number(_ value: Double, shownAs text: String) -> ShownValue {
        let plain = NumberFormat.showPlainly(value)
        if text == plain, !text.contains(".") { return ShownValue(text: text) }

        let isPercentage = attributes["office:value-type"] == "percentage"
        let digits = text.replacing(",", with: ".").filter { !$0.isWhitespace }
        let isRounded = Double(decimal: digits).map { abs($0 - value) < 1 } ?? false
        return ShownValue(text: text, numeral: isRounded || isPercentage ? digits : plain, value: value)
    }

    private mutating func start(_ name: String, attributes: [String: String], styles: OpenStyles) {
        let outer = open.last ?? [:]
        switch name {
        case "text:p" where outer != nil, "text:h" where outer != nil:
            if paragraphCount > 0 { runs.append(("\n", [:])) }
            paragraphCount += 1
        case "text:s":
            write(
                String(repeating: " ", count: Int(Double(attributes["text:c"] ?? "") ?? 1, within: 1...Self.mostSpaces))
            )
        case "text:tab": write("\t")
        case "text:line-break": write("\n")
        case "draw:image": hasPicture = true
        default: break
        }

        let own = name == "text:span" ? styles.changes(of: attributes["text:style-name"]) : [:]
        open.append(Self.textElements.contains(name) ? outer?.merging(own) { $1 } : nil)
    }

    /// Line ends and tabs in the file only lay out its XML (6.1.2).
    private mutating func write(collapsing text: String) {
        guard text.utf8.contains(where: { $0 < .space }) else { return write(text) }
        let start = text.first?.isWhitespace == true ? " " : ""
        let end = text.last?.isWhitespace == true && !text.trimmed.isEmpty ? " " : ""
        write(start + text.singleSpaced + end)
    }

    private mutating func write(_ text: String) {
        guard !text.isEmpty, let innermost = open.last, let changes = innermost else { return }
        runs.append((text, changes))
    }
}

/// What an OpenDocument file's styles say of fonts and of sheets (16.2).
struct OpenStyles {
    /// The traits that a style switches on or off.
    typealias Changes = [RichText.Trait: Bool]

    /// The names of the styles that hide a sheet.
    private(set) var hidden: Set<String> = []
    private var changesByName: [String: Changes] = [:]
    /// Of the style that is being read.
    private var name: String?

    func changes(of name: String?) -> Changes { name.flatMap { changesByName[$0] } ?? [:] }

    func traits(of name: String?) -> Set<RichText.Trait> { Set().changed(by: changes(of: name)) }

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("style:style", let attributes):
            name = attributes["style:name"]
        case .close("style:style", _):
            name = nil
        case .open("style:table-properties", let attributes) where attributes["table:display"] == "false":
            if let name { hidden.insert(name) }
        case .open("style:text-properties", let attributes):
            if let name { changesByName[name] = Self.changes(in: attributes) }
        default:
            break
        }
    }

    private static func changes(in properties: [String: String]) -> Changes {
        var changes: Changes = [:]
        changes[.bold] = properties["fo:font-weight"].map { $0 == "bold" || Int($0) ?? 0 >= 600 }
        changes[.italic] = properties["fo:font-style"].map { $0 != "normal" }
        changes[.underlined] = properties["style:text-underline-style"].map { $0 != "none" }
        changes[.struck] = properties["style:text-line-through-style"].map { $0 != "none" }

        // As in `super 58%` or `-33% 58%`, where the second is the size.
        if let rise = properties["style:text-position"]?.prefix(while: { $0 != " " && $0 != "%" }) {
            changes[.raised] = rise == "super" || Double(rise) ?? 0 > 0
            changes[.lowered] = rise == "sub" || Double(rise) ?? 0 < 0
        }
        return changes
    }
}

extension Set<RichText.Trait> {
    fileprivate func changed(by changes: OpenStyles.Changes) -> Self {
        Set(RichText.Trait.allCases.filter { changes[$0] ?? contains($0) })
    }
}
