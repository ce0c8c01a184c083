import CardPressBatch
import CardPressFormats
import CardPressModel
import CardPressTextFormats

/// The parts of `--json` that several commands share.
extension JSON {
    init(diagnostics: [Diagnostic]) {
        self.init(diagnostics.map { JSON(diagnostic: $0.respelled(as: OptionName.flags)) })
    }

    /// `details` are what the command has to add.
    init(card: CardSummary, details: [Member] = []) {
        self.init(
            object: [
                "name": JSON(card.name),
                "file": JSON(card.location.file),
                "line": card.location.line.map(JSON.init),
                "tags": card.tags.json,
                "count": JSON(card.copies),
                "ok": JSON(!card.hasFailed),
                "diagnostics": JSON(diagnostics: card.diagnostics),
            ],
            and: details)
    }

    private init(diagnostic: Diagnostic) {
        self.init(object: [
            "severity": JSON(diagnostic.severity.rawValue),
            "code": JSON(diagnostic.code.rawValue),
            "message": JSON(diagnostic.message),
            "hint": diagnostic.hint.map(JSON.init),
            "file": diagnostic.location.map { JSON($0.file) },
            "line": diagnostic.location?.line.map(JSON.init),
            "column": diagnostic.location?.column.map(JSON.init),
            "template": diagnostic.templateLocation.map { JSON($0.description) },
            "usedAt": diagnostic.usedAt?.map(\.description).json,
        ])
    }
}
