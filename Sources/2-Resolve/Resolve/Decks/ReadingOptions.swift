import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats
import Synchronization

/// How the files of a deck are read.
package struct ReadingOptions: Sendable {
    /// A field that every card has, whatever its record and its variables say.
    package final class Setting: Sendable {
        let binding: Binding
        private let isAskedFor = Atomic(false)

        package init(name: String, value: String) {
            binding = Binding(name: name.singleSpaced, value: JSON(value))
        }

        /// Once every card has been resolved: nil unless no placeholder names it.
        package var warningOfDisuse: Diagnostic? {
            guard !isAskedFor.load(ordering: .relaxed) else { return nil }
            return Diagnostic(
                .warning, .ignoredKey, "no card has a field \(binding.name.quoted) to set", hint: "check its spelling")
        }

        func noteUse(among fields: some Sequence<String>) {
            guard fields.contains(where: { Binding.tail(of: $0, after: binding.name) != nil }) else { return }
            isAskedFor.store(true, ordering: .relaxed)
        }
    }

    /// A data file that takes the place of each template's own.
    package var data: String?
    /// They make every card a template. Of two with one name, the later counts.
    package var settings: [Setting] = []
    package var table: TableOptions = TableOptions()
    /// For flashcards: the column or the template that gives each side.
    package var front: String?
    package var back: String?
    /// The language of cards that name none, for `upper` and `lower`.
    package var language: String?
    /// The threads on which files may be opened.
    package var jobs: Int = 1

    package init() {}
}
