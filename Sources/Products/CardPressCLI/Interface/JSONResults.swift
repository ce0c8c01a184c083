import Batch
import CardModel
import TextFormats

extension [Diagnostic] {
    var json: JSON {
        JSON(
            map { diagnostic in
                JSON(object: [
                    "severity": JSON(diagnostic.severity.rawValue), "message": JSON(diagnostic.message),
                    "hint": diagnostic.hint.map(JSON.init),
                    "file": diagnostic.location.map { JSON($0.file) }, "line": diagnostic.location?.line.map(JSON.init),
                    "column": diagnostic.location?.column.map(JSON.init),
                    "template": diagnostic.templateLocation.map { JSON($0.description) },
                ])
            })
    }
}

extension CardSummary {
    func json(_ more: KeyValuePairs<String, JSON?>) -> JSON {
        JSON(
            object: [
                "name": JSON(name), "file": JSON(location.file), "line": location.line.map(JSON.init),
                "tags": tags.json, "count": JSON(copies),
                "ok": JSON(!hasFailed), "diagnostics": diagnostics.json,
            ], and: JSON(object: more).members ?? [])
    }
}
