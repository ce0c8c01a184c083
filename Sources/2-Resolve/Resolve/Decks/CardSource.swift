import CardModel
import Support

/// One card of a file, not yet read, so that any thread can do that.
package struct CardSource: Sendable {
    package struct Sides: Sendable {
        /// Nil for a record that is skipped or unreadable.
        package var front: Card?
        /// With all that it inherits.
        package var back: Card?
        package var diagnostics: [Diagnostic]

        package init(front: Card?, diagnostics: [Diagnostic]) {
            self.front = front
            self.diagnostics = diagnostics
        }
    }

    package let location: Diagnostic.Location
    /// Its place in a deck file, from 1; nil when it has a file to itself.
    package let number: Int?
    /// Of all that the card is read from, except the files it names.
    package let digest: @Sendable () -> Digest
    /// An outline has the right name, tags, back and paths, and may lack all else.
    package let read: @Sendable (_ onlyOutline: Bool) -> Sides
}

extension CardSource {
    /// Stands for a card that cannot be read.
    package init(problems: [Diagnostic], at location: Diagnostic.Location, number: Int?) {
        self.init(
            location: location, number: number, digest: { .zero },
            read: { _ in Sides(front: nil, diagnostics: problems) })
    }
}
