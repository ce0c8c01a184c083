import CardPressSupport

/// The summary for a pull request or a job's page. All that comes from cards and files stands in code spans, where no
/// markup, link or mention has any effect.
extension Findings {
    /// In bytes, for each list. With all of them full, the page still fits the 65,536 characters of a comment on GitHub.
    private static let mostListBytes = 7000

    package var markdown: String {
        var blocks = ["### \(failed == 0 ? "✅" : "❌") Golden images: \(tally)"]
        blocks += Self.blocks(telling: results.filter { $0.isFailure && $0.status != .unused })

        let warnings = warnings.map(\.description.codeSpan)
        if !warnings.isEmpty { blocks += ["⚠️ **\(warnings.count.counted("warning"))**"] + Self.list(warnings) }

        let changed = Self.blocks(telling: results.filter { $0.status == .updated })
        blocks += Self.collapsed("\(updated.counted("golden")) updated", changed)
        for (names, fate) in [(unusedGoldens, "unused"), (prunedGoldens, "deleted")] {
            blocks += Self.collapsed("\(names.count.counted("golden")) \(fate)", Self.list(names.map(\.codeSpan)))
        }
        if !changedVersions.isEmpty {
            let versions = changedVersions.map(\.codeSpan).joined(separator: ", ")
            blocks.append("Changed since the goldens were recorded: \(versions)")
        }
        return blocks.joined(separator: "\n\n") + "\n"
    }

    private static func blocks(telling results: [GoldenRun.Result]) -> [String] {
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
