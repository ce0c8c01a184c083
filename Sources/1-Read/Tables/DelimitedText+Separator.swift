import CardPressSupport

extension DelimitedText {
    /// How well a separator suits a text.
    private struct Trial {
        /// Nil when it leaves the header in one piece.
        var separator: UInt8?
        /// How many of the wanted names it shows in the header.
        var wantedCount = 0
        /// How many rows it makes as wide as the header.
        var evenRowCount = 0

        func isWorse(than other: Trial) -> Bool {
            (wantedCount, evenRowCount) < (other.wantedCount, other.evenRowCount)
        }
    }

    /// Of separators that do equally well, the earlier is taken.
    private static let separatorsOfCSV: [UInt8] = [.comma, .semicolon, .tab, .bar]
    private static let separatorsOfOtherText: [UInt8] = [.tab, .comma, .semicolon, .bar]

    /// Takes Excel's `sep=;` line, if the text starts with one, and returns the separator that it names.
    mutating func takeExcelSeparator() -> UInt8? {
        let line = takeLine { line in
            line.lowercased().drop { $0 == "\"" }.hasPrefix("sep=")
        }
        return line?.utf8.drop { $0 != .equals }.dropFirst().first
    }

    /// A tab, if every row has the same number of them. Otherwise it is the separator that shows the most of `wanted`,
    /// which are a template's field names, and then the one that gives the most rows of one width.
    /// Nil for a single column.
    func guessSeparator(path: String, wanted: Set<String>) -> UInt8? {
        if isEvenlyTabbed { return .tab }

        let isCSV = FilePath.suffix(of: path) == "csv"
        let candidates = isCSV ? Self.separatorsOfCSV : Self.separatorsOfOtherText
        let trials = candidates.map { trial(of: $0, wanted: wanted) }
        let best = trials.max { $0.isWorse(than: $1) }
        return !isCSV && best?.wantedCount == 0 && hasQuizletsShape ? .tab : best?.separator
    }

    /// The same text, read as Quizlet writes it.
    var asQuizletExport: DelimitedText {
        var text = separated(by: .tab)
        text.dialect = .quizlet
        return text
    }

    /// Whether its first rows are pairs once the further lines of their definitions are joined to them.
    var hasQuizletsShape: Bool {
        let rows = TableSample(asQuizletExport).rows
        return dialect == .csv && !rows.isEmpty && rows.allSatisfy { $0.cells.count >= 2 && !$0.hasText(beyond: 2) }
    }

    /// Unlike commas, tabs are not in every row of a text by chance.
    private var isEvenlyTabbed: Bool {
        let widths = Set(TableSample(separated(by: .tab)).rows.map(\.cells.count))
        return widths.count == 1 && widths != [1]
    }

    private func trial(of separator: UInt8, wanted: Set<String>) -> Trial {
        let sample = TableSample(separated(by: separator))
        guard let header = sample.header(wanted: wanted) else { return Trial() }

        let width = header.row.cells.count
        guard width > 1 else { return Trial(wantedCount: header.wantedCount) }

        let evenRowCount = sample.rows.count { $0.cells.count == width }
        return Trial(separator: separator, wantedCount: header.wantedCount, evenRowCount: evenRowCount)
    }
}
