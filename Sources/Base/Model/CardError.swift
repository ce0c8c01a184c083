#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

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
