import CardPressSupport

@_exported import enum CardPressSupport.DiagnosticCode
@_exported import enum CardPressSupport.OptionName

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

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

/// The error that cardpress throws.
public struct CardError: Error, Sendable, CustomStringConvertible {
    /// Every problem found, with at least one error among them.
    public package(set) var diagnostics: [Diagnostic]
    /// Whether a file could not be written for want of room, which is no fault of a card or an option.
    public internal(set) var isOutOfSpace: Bool = false

    /// An error of these problems.
    public init(_ diagnostics: [Diagnostic]) { self.diagnostics = diagnostics }

    /// One line a problem.
    public var description: String { diagnostics.map(\.description).joined(separator: "\n") }
}

extension CardError: LocalizedError {
    /// The same as `description`, so that `localizedDescription` shows it too.
    public var errorDescription: String? { description }
}

extension Diagnostic {
    /// Gives a place to an error that has none.
    package init(_ error: any Error, severity: Severity = .error, at location: Location? = nil) {
        let failure = Failure(error)
        self.init(severity, failure.code, failure.cause, hint: failure.hint, at: location)
        isLack = failure.isLack
    }

    /// The problems that any thrown error stands for. Those of a `CardError` keep their own places.
    package static func all(in error: any Error, at location: Location? = nil) -> [Diagnostic] {
        (error as? CardError)?.diagnostics ?? [Diagnostic(error, at: location)]
    }
}

extension CardError {
    /// Runs `body` at the edge of the library, where any error must be this one.
    package static func wrapping<Value>(_ body: () throws -> Value) throws(CardError) -> Value {
        do {
            return try body()
        } catch {
            throw CardError(wrapping: error)
        }
    }

    package init(wrapping error: any Error) {
        self = error as? CardError ?? CardError([Diagnostic(error)])
        if let failure = error as? Failure { isOutOfSpace = failure.isOutOfSpace }
    }

    /// An error of one problem.
    public init(_ code: DiagnosticCode, _ message: String, hint: String?, at location: Diagnostic.Location? = nil) {
        self.init([Diagnostic(.error, code, message, hint: hint, at: location)])
    }
}
