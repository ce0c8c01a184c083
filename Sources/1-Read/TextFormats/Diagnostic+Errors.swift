import CardModel
import Support

extension Diagnostic {
    package init(_ error: any Error, severity: Severity = .error, at location: Location? = nil) {
        let failure = Failure(error)
        self.init(severity, failure.cause, hint: failure.hint, at: location)
    }

    /// The problems that any thrown error stands for.
    package static func all(in error: any Error, at location: Location? = nil) -> [Diagnostic] {
        (error as? CardError)?.diagnostics ?? [Diagnostic(error, at: location)]
    }
}

extension CardError {
    package init(_ message: String, hint: String?, at location: Diagnostic.Location? = nil) {
        self.init([Diagnostic(.error, message, hint: hint, at: location)])
    }
}
