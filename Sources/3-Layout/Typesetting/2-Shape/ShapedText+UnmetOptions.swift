import CardPressSupport

/// The font options that have no effect, because no font that the text names or uses has them.
extension ShapedText {
    /// The tags of the features that are turned on in vain.
    package var absentFeatures: [String] {
        let wanted = text.fontOptions.features.filter { $0.value > 0 }
        guard !wanted.isEmpty else { return [] }
        let present = Set(candidateFonts.flatMap(\.features))
        return wanted.filter { present.isDisjoint(with: $0.spellings) }.map(\.tag)
    }

    /// The axes that are given a value in vain.
    package var absentAxes: [String] {
        let wanted = text.fontOptions.variations
        guard !wanted.isEmpty else { return [] }
        let present = candidateFonts.flatMap(\.axes).map(\.tag)
        return wanted.filter { !present.contains(where: $0.isFor) }.map(\.axis)
    }

    /// The axes of the text's own font, each as in `wght (100 to 900)`.
    package var axisDescriptions: [String] {
        lineFont.axes.map { "\($0.tag.letters.printable) (\($0.minimum.short(3)) to \($0.maximum.short(3)))" }
    }

    /// A listed font counts even if this text has no need of it, since the next card's may.
    private var candidateFonts: [Font] {
        let listed = text.fontOptions.fallbacks.compactMap { try? $0.font() }
        var seen: Set<ObjectIdentifier> = []
        return ([lineFont] + listed + buffer.runs.map(\.font)).filter { seen.insert(ObjectIdentifier($0)).inserted }
    }
}
