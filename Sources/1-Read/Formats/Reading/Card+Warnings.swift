import CardPressModel

extension Card {
    /// What reading warned of in this side, and in those of its elements that it still has.
    package var readingWarnings: [Diagnostic] {
        let ofElements = elements.flattened.flatMap { element in
            element.origin.warnings + [AppFormat.warning(ofMissingPictureIn: element)].compactMap { $0 }
        }
        return origin.warnings + ofElements
    }
}
