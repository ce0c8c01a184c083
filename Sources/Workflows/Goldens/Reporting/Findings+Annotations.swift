import CardPressModel
import CardPressSupport

/// The workflow commands with which GitHub Actions shows a message beside a line of a file.
extension Findings {
    /// One for each failure and each warning. Their paths start at the working folder, which in a workflow is the
    /// repository's root.
    package var annotations: [String] {
        let failures = results.filter(\.isFailure).map {
            Self.annotation("error", titled: $0.name, saying: "\($0.name): \($0.message)", at: $0.location)
        }
        return failures
            + warnings.map { Self.annotation("warning", titled: $0.card, saying: $0.description, at: $0.location) }
    }

    private static func annotation(
        _ level: String, titled title: String?, saying message: String, at location: Diagnostic.Location?
    ) -> String {
        let properties: KeyValuePairs<String, String?> = [
            "file": location.map { relative($0.file) },
            "line": location?.line.map(String.init),
            "title": title,
        ]
        let written = properties.compactMap { name, value in value.map { "\(name)=\($0.escaping("%:,"))" } }
        return "::\(level) \(written.joined(separator: ","))::\(message.escaping("%"))"
    }

    private static func relative(_ path: String) -> String {
        let start = FilePath.resolved(".") + "/"
        let whole = FilePath.resolved(path)
        return whole.utf8.starts(with: start.utf8)
            ? String(decoding: whole.utf8.dropFirst(start.utf8.count), as: UTF8.self) : path
    }
}

extension String {
    /// On one line, and with those ASCII characters percent-encoded.
    fileprivate func escaping(_ characters: String) -> String {
        printable.unicodeScalars.map { scalar in
            characters.unicodeScalars.contains(scalar)
                ? "%" + String(scalar.value, radix: 16, uppercase: true) : String(scalar)
        }.joined()
    }
}
