import CardPressGeometry
import CardPressSupport

extension DrawList {
    /// A band of rows that is painted and compressed on its own.
    package struct Strip: Sendable {
        package let rows: Range<Int>
        /// The steps of the list's tree that show in these rows. Every group among them holds some leaf.
        let steps: [DrawTree.Step]
        /// Equal for strips with equal pixels, on whichever card. It covers those steps and no others.
        package let digest: Digest
        /// Whether tiles or dither cross these rows. Strips with equal digests agree on it.
        package let showsPattern: Bool

        /// Whether it shows nothing but the background's colour.
        package var isPlain: Bool { steps.isEmpty }
    }

    package static let stripHeight: Int = 16

    /// The canvas from top to bottom. The last strip may be shorter than the others.
    package var strips: [Strip] {
        var culler = StripCuller(self)
        return culler.strips()
    }

    /// Equal wherever those columns of a strip have equal pixels because the same leaves reach them.
    package func digest(of strip: Strip, in columns: Range<Int>) -> Digest {
        var builder = Digest.Builder()
        builder.add(Digest(combining: canvas, Int(background), PixelRect(columns: columns, rows: strip.rows)))
        for step in strip.steps {
            if case .leaf(let number) = step, !tree.leaves[number].area.columns.overlaps(columns) { continue }
            tree.add(step, to: &builder)
        }
        return builder.digest
    }

    /// How many times strips may be joined in pairs.
    private static let joinings = 2
    /// The buffers for a larger strip would not stay in the processor's cache.
    private static let mostJoinedPixels = 96_000

    /// As `strips`, with neighbours that show the same steps joined. Cards share those together or not at all, and a
    /// taller strip has fewer headers and code tables to pay for.
    package var joinedStrips: [Strip] {
        (0..<Self.joinings).reduce(strips) { strips, _ in joiningPairs(in: strips) }
    }

    private func joiningPairs(in strips: [Strip]) -> [Strip] {
        var result: [Strip] = []
        result.reserveCapacity(strips.count)
        for strip in strips {
            if let upper = result.last, canJoin(upper, strip) {
                result[result.count - 1] = Strip(
                    rows: upper.rows.lowerBound..<strip.rows.upperBound, steps: upper.steps,
                    digest: Digest(combining: upper.digest, strip.digest), showsPattern: upper.showsPattern)
            } else {
                result.append(strip)
            }
        }
        return result
    }

    /// A pair starts at a multiple of its own height, so cards pair their strips alike whatever lies above them.
    private func canJoin(_ upper: Strip, _ lower: Strip) -> Bool {
        let height = 2 * upper.rows.count
        return upper.rows.count == lower.rows.count
            && upper.rows.lowerBound.isMultiple(of: height)
            && height * width <= Self.mostJoinedPixels
            && upper.steps == lower.steps
    }
}

/// Deals a draw list's steps out to the strips that they cross, and works out each strip's digest.
private struct StripCuller {
    /// What one strip has been dealt so far.
    private struct Draft {
        let rows: Range<Int>
        var steps: [DrawTree.Step] = []
        var showsBackground = true

        /// Whether the innermost open group has nothing in it yet.
        var endsInEmptyGroup: Bool {
            guard case .beginGroup = steps.last else { return false }
            return true
        }

        /// Closes a mask, whose own steps come last in those of the group that it masks.
        /// Where either has nothing, nothing shows, so that group is left empty.
        mutating func endMask(_ mask: Int, of masked: Int) {
            guard let start = steps.lastIndex(of: .beginGroup(masked)) else { return }
            if endsInEmptyGroup || steps[start + 1] == .beginGroup(mask) {
                steps.removeSubrange((start + 1)...)
            } else {
                steps.append(.endGroup(mask))
            }
        }
    }

    /// It stands in a digest for the background's colour, and no colour is negative.
    private static let hiddenBackground = -1

    private let list: DrawList
    private var drafts: [Draft]

    init(_ list: DrawList) {
        self.list = list
        let height = list.height
        drafts = stride(from: 0, to: height, by: DrawList.stripHeight).map { top in
            Draft(rows: top..<min(height, top + DrawList.stripHeight))
        }
    }

    mutating func strips() -> [DrawList.Strip] {
        for step in list.tree.steps {
            switch step {
            case .leaf(let number): addLeaf(number)
            case .beginGroup(let number): beginGroup(number)
            case .endGroup(let number): endGroup(number)
            }
        }
        return drafts.map(finish)
    }

    private mutating func addLeaf(_ number: Int) {
        let leaf = list.tree.leaves[number]
        let columns = list.canvas.columns
        let hiddenRect = leaf.area.columns == columns ? leaf.hiddenRect : nil

        for index in Self.strips(crossedBy: leaf.shownRows) {
            // A group starts clear, so a clip or a filter that comes first in it has nothing to change.
            if !leaf.action.addsPaint, drafts[index].endsInEmptyGroup { continue }

            if let hiddenRect, hiddenRect.contains(PixelRect(columns: columns, rows: drafts[index].rows).rect) {
                drafts[index].steps.removeAll(keepingCapacity: true)
                drafts[index].showsBackground = false
            }
            drafts[index].steps.append(.leaf(number))
        }
    }

    private mutating func beginGroup(_ number: Int) {
        for index in Self.strips(crossedBy: list.tree.groups[number].shownRows) {
            drafts[index].steps.append(.beginGroup(number))
        }
    }

    /// A group that has nothing in a strip is taken out of it again.
    private mutating func endGroup(_ number: Int) {
        let group = list.tree.groups[number]
        for index in Self.strips(crossedBy: group.shownRows) {
            if case .mask = group.compositing, let masked = group.parent {
                drafts[index].endMask(number, of: masked)
            } else if drafts[index].endsInEmptyGroup {
                drafts[index].steps.removeLast()
            } else {
                drafts[index].steps.append(.endGroup(number))
            }
        }
    }

    private static func strips(crossedBy rows: Range<Int>) -> Range<Int> {
        let first = rows.lowerBound / DrawList.stripHeight
        let last = (rows.upperBound - 1) / DrawList.stripHeight
        return first..<last + 1
    }

    private func finish(_ draft: Draft) -> DrawList.Strip {
        var builder = Digest.Builder()
        builder.add(list.width)
        builder.add(draft.rows.count)
        builder.add(draft.showsBackground ? Int(list.background) : Self.hiddenBackground)
        // A plain strip is the same wherever it lies.
        if !draft.steps.isEmpty {
            builder.add(draft.rows.lowerBound)
            builder.add(list.height)
        }

        var showsPattern = false
        for step in draft.steps {
            list.tree.add(step, to: &builder)
            if case .leaf(let number) = step, list.tree.leaves[number].showsPattern { showsPattern = true }
        }
        return DrawList.Strip(rows: draft.rows, steps: draft.steps, digest: builder.digest, showsPattern: showsPattern)
    }
}

extension DrawTree {
    fileprivate func add(_ step: Step, to builder: inout Digest.Builder) {
        switch step {
        case .leaf(let number):
            builder.add(leaves[number].digest)
        case .beginGroup:
            builder.add("begin group")
        case .endGroup(let number):
            builder.add("end group")
            groups[number].compositing.add(to: &builder)
        }
    }
}
