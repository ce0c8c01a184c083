import CardPressSupport

/// Telling the format of a data file.
extension Records {
    private static let linesSuffixes: Set<String> = ["jsonl", "ndjson"]
    private static let jsonSuffixes: Set<String> = linesSuffixes.union(["json", "rwcard"])
    /// A bracket alone is not enough, since a table's first cell may start with one.
    private static let jsonOpenings = [#"{""#, "{}", "{/", "[{", "[]", "[/", "//", "/*"]
    /// The opening is looked for within this many bytes.
    private static let openingSearchLength = 4096

    /// The extension decides if it can; `.txt` and unknown ones leave it to the content.
    package static func isJSON(_ blob: Blob, path: String) -> Bool {
        let suffix = FilePath.suffix(of: path)
        if Table.suffixes.contains(suffix), suffix != "txt" { return false }
        if jsonSuffixes.contains(suffix) { return true }

        // Without space, byte-order marks and UTF-16's zeros, the opening is the same in every encoding.
        let marks = blob.bytes.prefix(openingSearchLength).filter { $0 > .space && UTF8.isASCII($0) }
        return jsonOpenings.contains { marks.starts(with: $0.utf8) }
    }

    /// Whether the extension is one of JSON Lines.
    package static func isLines(_ path: String) -> Bool {
        linesSuffixes.contains(FilePath.suffix(of: path))
    }
}
