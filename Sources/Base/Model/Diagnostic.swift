import CardPressSupport

@_exported import enum CardPressSupport.DiagnosticCode
@_exported import enum CardPressSupport.OptionName

/// A problem with its place, its cause and a way to mend it.
public struct Diagnostic: Sendable, Hashable, Codable, CustomStringConvertible {
    /// How much a problem matters.
    @nonexhaustive public enum Severity: String, Sendable, Codable {
        /// The card is drawn, perhaps not as meant.
        case warning
        /// The card is not drawn.
        case error
    }

    /// A place in a file.
    public struct Location: Sendable, Hashable, Codable, CustomStringConvertible {
        /// The path as it was given.
        public let file: String
        /// The line, or a spreadsheet's row, from 1.
        public let line: Int?
        /// The character in the line, from 1.
        public let column: Int?

        package init(file: String, line: Int? = nil, column: Int? = nil) {
            self.file = file
            self.line = line
            self.column = column
        }

        /// `file:line:column`, as far as known.
        public var description: String {
            let numbers = [line, column].compactMap { $0.map(String.init) }
            return ([file] + numbers).joined(separator: ":")
        }
    }

    /// How much it matters.
    public package(set) var severity: Severity
    /// The kind of problem, for a program to tell it by.
    public let code: DiagnosticCode
    /// The cause.
    public var message: String
    /// How to mend it.
    public package(set) var hint: String?
    /// Where it is. For a value that came from data, this is the row.
    public package(set) var location: Location?
    /// The place in the template, when `location` is a row of data.
    public package(set) var templateLocation: Location?
    /// For a problem in a style or an included file: where that was used, from the nearest place outwards.
    public package(set) var usedAt: [Location]?
    /// The card's name.
    public package(set) var card: String?

    /// See `Failure.init(lack:_:hint:)`. It is false again once the diagnostic has its final severity.
    package var isLack: Bool = false

    private enum CodingKeys: String, CodingKey {
        case severity, code, message, hint, location, templateLocation, usedAt, card
    }

    /// Makes a diagnostic, for a program that tells its own problems in the same form.
    public init(
        _ severity: Severity, _ code: DiagnosticCode, _ message: String, hint: String? = nil,
        at location: Location? = nil
    ) {
        self.severity = severity
        self.code = code
        self.message = message
        self.hint = hint
        self.location = location
    }

    /// It is the same for all the cards that have one problem of their template.
    public var withoutCard: Diagnostic {
        var anonymous = self
        anonymous.card = nil
        return anonymous
    }

    /// With the options that it names under the names that a program has for them.
    package func respelled(as names: [OptionName: String]) -> Diagnostic {
        var respelled = self
        respelled.message = OptionName.respell(message, as: names)
        respelled.hint = hint.map { OptionName.respell($0, as: names) }
        return respelled
    }

    /// One line in the form that compilers use, with control codes escaped.
    public var description: String {
        var text = ""
        if let location { text += "\(location): " }
        text += "\(severity.rawValue): "
        if let card { text += "card \"\(card)\": " }
        text += message
        if let hint { text += "; \(hint)" }
        if let templateLocation { text += " (template: \(templateLocation))" }
        if let usedAt { text += " (used at \(usedAt.map(\.description).joined(separator: ", from ")))" }
        return text.printable
    }
}

extension [Diagnostic] {
    package var hasErrors: Bool { contains { $0.severity == .error } }
}
