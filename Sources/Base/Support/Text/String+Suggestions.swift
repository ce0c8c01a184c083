extension String {
    /// Comparing costs the product of two lengths, so only this many bytes of each count.
    private static let longestCompared = 200
    private static let mostListed = 80

    /// The candidate that this is most likely a slip for: one letter in three may be wrong.
    package func nearest(in candidates: [String]) -> String? {
        let typed = comparedBytes
        let scored = candidates.map { (name: $0, slips: editDistance(typed, $0.comparedBytes)) }
        guard let best = scored.min(by: { $0.slips < $1.slips }) else { return nil }
        return best.slips <= Swift.max(1, (typed.count + 1) / 3) ? best.name : nil
    }

    /// "did you mean …?", or else the whole list.
    package func suggestion(from candidates: [String]) -> String {
        if let likely = nearest(in: candidates) { return "did you mean \(likely.quoted)?" }
        return "use one of: " + candidates.abridged(to: Self.mostListed)
    }

    /// "did you mean …? " to start a hint with, or else nothing.
    package func guess(among candidates: [String]) -> String {
        nearest(in: candidates).map { "did you mean \($0.quoted)? " } ?? ""
    }

    private var comparedBytes: [UInt8] {
        Array(lowercased().utf8.prefix(Self.longestCompared))
    }
}

/// The optimal string alignment distance: insertions, deletions, changes and swaps of neighbours each count one.
private func editDistance(_ source: [UInt8], _ target: [UInt8]) -> Int {
    var rowBeforeLast: [Int] = []
    var lastRow = Array(0...target.count)
    for i in source.indices {
        var row = [i + 1]
        for j in target.indices {
            let deletion = lastRow[j + 1] + 1
            let insertion = row[j] + 1
            let change = lastRow[j] + (source[i] == target[j] ? 0 : 1)
            let isSwap = i > 0 && j > 0 && source[i] == target[j - 1] && source[i - 1] == target[j]
            let swap = isSwap ? rowBeforeLast[j - 1] + 1 : .max
            row.append(min(deletion, insertion, change, swap))
        }
        rowBeforeLast = lastRow
        lastRow = row
    }
    return lastRow[target.count]
}
