import CardPressSupport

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
