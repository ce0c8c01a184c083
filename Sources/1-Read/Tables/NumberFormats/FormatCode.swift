/// The text of a number format (ECMA-376, part 1, section 18.8.31), with its symbols told from its decoration.
struct FormatCode {
    /// What the next character of a code belongs to.
    private enum Context {
        case symbols
        /// It follows `\`, which shows it, or `_`, which leaves its width blank.
        case escape
        case enclosure(closer: Character)
    }

    private let code: String
    /// In lower case. Quoted text, escapes and [colour] or [locale] marks are left out, since they say nothing of the
    /// kind of number.
    let symbols: String

    init(_ code: String) {
        self.code = code
        symbols = Self.symbols(of: code)
    }

    /// `@` is the format of text, which leaves a number as it is.
    var isGeneral: Bool {
        if code.isEmpty || code == "@" { return true }
        return symbols == "general" && !code.contains("\"")
    }

    /// The symbols for positive numbers, without spaces. Sections for other numbers follow a semicolon.
    var positiveSymbols: String {
        symbols.prefix { $0 != ";" }.filter { $0 != " " }
    }

    /// Whether positive numbers are shown with text such as a unit or a currency.
    var addsText: Bool {
        code.prefix { $0 != ";" }.contains { $0 == "\"" || $0 == "$" || $0 == "\\" }
    }

    private static func symbols(of code: String) -> String {
        var symbols = ""
        var context = Context.symbols
        for character in code.lowercased() {
            switch (context, character) {
            case (.escape, _): context = .symbols
            case (.enclosure(let closer), _): if character == closer { context = .symbols }
            case (.symbols, "\""): context = .enclosure(closer: "\"")
            case (.symbols, "["): context = .enclosure(closer: "]")
            case (.symbols, "\\"), (.symbols, "_"): context = .escape
            case (.symbols, _): symbols.append(character)
            }
        }
        return symbols
    }
}
