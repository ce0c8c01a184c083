import CardPressModel
import CardPressSupport

/// The JUnit file.
extension GoldenResults {
    /// The results in the XML that CI services read. A card that could not be drawn is an error there, not a failure.
    public var junit: String {
        let errorCount = pictures(.error).count
        let failureCount = failedCount - errorCount
        let counts = #"tests="\#(pictures.count)" failures="\#(failureCount)" errors="\#(errorCount)""#

        var lines = [
            #"<?xml version="1.0" encoding="UTF-8"?>"#,
            "<testsuites \(counts)>",
            #"  <testsuite name="cardpress" \#(counts)>"#,
        ]
        lines += pictures.map { "    " + Self.testCaseElement(for: $0) }
        if !runWarnings.isEmpty { lines.append("    " + Self.element(telling: runWarnings)) }
        lines += ["  </testsuite>", "</testsuites>"]
        return lines.joined(separator: "\n") + "\n"
    }

    private static func testCaseElement(for result: GoldenResult) -> String {
        var content = result.status.isFailure ? failureElement(for: result) : ""
        if !result.warnings.isEmpty { content += element(telling: result.warnings) }
        return #"<testcase classname="cardpress" name="\#(xmlText(result.name))">\#(content)</testcase>"#
    }

    private static func failureElement(for result: GoldenResult) -> String {
        let tag = result.status == .error ? "error" : "failure"
        let message = xmlText(result.message)
        // The message has only the first few changes.
        let body = ([message] + result.changes.map { xmlText($0.description) }).joined(separator: "\n")
        return #"<\#(tag) type="\#(result.status.rawValue)" message="\#(message)">\#(body)</\#(tag)>"#
    }

    /// JUnit has no warnings, but its readers show what a test printed.
    private static func element(telling warnings: [Diagnostic]) -> String {
        "<system-err>\(warnings.map { xmlText($0.description) }.joined(separator: "\n"))</system-err>"
    }

    /// XML cannot hold most control codes, U+FFFE or U+FFFF, even as references (XML 1.0, section 2.2).
    private static func xmlText(_ text: String) -> String {
        let scalars = text.printable.unicodeScalars.filter { !$0.endsPlane }
        return String(scalars).markupEscaped
    }
}

extension Unicode.Scalar {
    /// Whether it is one of the two noncharacters at the end of each plane, such as U+FFFE and U+FFFF.
    fileprivate var endsPlane: Bool { value & 0xFFFF >= 0xFFFE }
}

/// In the Markdown summary, all that comes from cards and files stands in code spans, where no
/// markup, link or mention has any effect.
extension GoldenResults {
    /// In bytes, for each list. With all of them full, the page still fits the 65,536 characters of a comment on GitHub.
    private static let mostListBytes = 7000

    /// The summary for a pull request or a job's page.
    public var markdown: String {
        var blocks = ["### \(isMatch ? "✅" : "❌") Golden images: \(tally)"]
        blocks += Self.blocks(telling: failedPictures)

        let warnings = warnings.map(\.description.codeSpan)
        if !warnings.isEmpty { blocks += ["⚠️ **\(warnings.count.counted("warning"))**"] + Self.list(warnings) }

        let changed = Self.blocks(telling: pictures(.updated))
        blocks += Self.collapsed("\(pictures(.updated).count.counted("golden")) updated", changed)
        for (names, fate) in [(unused.remaining, "unused"), (unused.deleted, "deleted")] {
            blocks += Self.collapsed("\(names.count.counted("golden")) \(fate)", Self.list(names.map(\.codeSpan)))
        }
        if !changedVersions.isEmpty {
            let versions = changedVersions.map(\.codeSpan).joined(separator: ", ")
            blocks.append("Changed since the goldens were recorded: \(versions)")
        }
        return blocks.joined(separator: "\n\n") + "\n"
    }

    private static func blocks(telling results: [GoldenResult]) -> [String] {
        let changes = GroupedChanges(results)
        let shared = changes.shared.map { shared in
            "\(shared.change.codeSpan), on **\(shared.names.count.counted("card"))**: \(shared.names.map(\.codeSpan).abridged)"
        }
        return list(shared) + list(changes.own.map { "**\($0.name.codeSpan)**: \($0.message.codeSpan)" })
    }

    /// One block, or none for an empty list.
    private static func list(_ items: [String]) -> [String] {
        var bytes = 0
        var lines = items.prefix { item in
            bytes += item.utf8.count
            return bytes <= mostListBytes
        }.map { "- " + $0 }
        if lines.count < items.count { lines.append("- and \((items.count - lines.count).grouped) more") }
        return lines.isEmpty ? [] : [lines.joined(separator: "\n")]
    }

    private static func collapsed(_ title: String, _ blocks: [String]) -> [String] {
        blocks.isEmpty ? [] : ["<details><summary>\(title)</summary>"] + blocks + ["</details>"]
    }
}

extension String {
    /// Its fence is longer than any run of backticks inside, and a space on each side is dropped (CommonMark, 6.1).
    fileprivate var codeSpan: String {
        let text = printable
        let longestRun = text.unicodeScalars.split { $0 != "`" }.map(\.count).max() ?? 0
        let fence = String(repeating: "`", count: longestRun + 1)
        let padding = longestRun > 0 ? " " : ""
        return fence + padding + text + padding + fence
    }
}

/// The workflow commands with which GitHub Actions shows a message beside a line of a file.
extension GoldenResults {
    /// Annotations for GitHub Actions, one for each failure and each warning. Their paths start at the working folder, which in a workflow is the
    /// repository's root.
    public var annotations: [String] {
        let failures = pictures.filter(\.status.isFailure).map {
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
