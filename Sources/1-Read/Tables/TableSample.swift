import CardPressSupport

/// The first rows of a table that are not empty, from which its header and its separator are told.
struct TableSample {
    /// How much a row looks like the header. More wanted names always beat more filled cells.
    private struct Likeness: Comparable {
        let wantedCount: Int
        let filledCount: Int

        static func < (left: Likeness, right: Likeness) -> Bool {
            (left.wantedCount, left.filledCount) < (right.wantedCount, right.filledCount)
        }
    }

    /// The row that names the columns.
    struct Header {
        let row: Row
        /// Its place among the rows that are not empty, from 0.
        let index: Int
        /// How many of the wanted names it has.
        let wantedCount: Int
        let isConvincing: Bool
        let hasFullRowAbove: Bool
    }

    private static let rowLimit = 40
    /// A row with this many of the wanted names is the header, whatever is above it.
    private static let convincingNameCount = 2

    let rows: [Row]

    init(_ all: some Sequence<Row>) {
        rows = Array(all.lazy.filter { !$0.isEmpty }.prefix(Self.rowLimit))
    }

    /// `wanted` are case-folded names that the header is hoped to have. Nil when there are no rows.
    func header(wanted: Set<String>) -> Header? {
        guard !rows.isEmpty else { return nil }

        let likenesses = rows.map { row in
            let names = row.columnNames.filter { $0.utf8.count <= Row.longestName }
            let found = wanted.intersection(names.map(\.caseFolded))
            return Likeness(wantedCount: found.count, filledCount: row.filledCount)
        }
        let index = Self.indexByNames(likenesses, wantedTotal: wanted.count) ?? Self.indexByFullness(likenesses)
        return Header(
            row: rows[index], index: index, wantedCount: likenesses[index].wantedCount,
            isConvincing: Self.isConvincing(likenesses[index], wantedTotal: wanted.count),
            hasFullRowAbove: Self.hasFullRow(above: index, in: likenesses))
    }

    /// The fullest row with the most wanted names, and the first of equals.
    private static func indexByNames(_ rows: [Likeness], wantedTotal: Int) -> Int? {
        guard let best = rows.max(), best.wantedCount > 0, let index = rows.firstIndex(of: best) else { return nil }

        // One name of several, below a row that is as full, is more likely a value.
        return isConvincing(best, wantedTotal: wantedTotal) || !hasFullRow(above: index, in: rows) ? index : nil
    }

    private static func isConvincing(_ row: Likeness, wantedTotal: Int) -> Bool {
        row.wantedCount >= min(convincingNameCount, wantedTotal)
    }

    /// The first row that is more than half as full as the fullest, which passes over titles.
    private static func indexByFullness(_ rows: [Likeness]) -> Int {
        let fullest = rows.map(\.filledCount).max() ?? 0
        return rows.firstIndex { $0.filledCount * 2 > fullest } ?? 0
    }

    private static func hasFullRow(above index: Int, in rows: [Likeness]) -> Bool {
        rows[..<index].contains { $0.filledCount >= rows[index].filledCount }
    }
}
