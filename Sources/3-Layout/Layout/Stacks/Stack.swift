import CardPressFormats
import CardPressGeometry
import CardPressSupport

/// Elements in a row or a column. Where all fits, their boxes are those of CSS flexbox, for items that do not shrink.
/// Where it does not, the stack is scaled to fit, as text is. Sizes here leave out the padding.
///
/// Only `fit` searches, and only when the stack is placed. Measuring is one pass over the elements inside, so the
/// whole cost is that of elements times depth.
struct Stack {
    typealias Axis = Arrangement.Axis

    /// The elements in their places.
    struct Arranged {
        /// One for each element, about the centre of the stack.
        var slots: [Slot] = []
        var textScale: Double
        /// How much larger than the stack they are, across and down.
        var overflow = Point.zero
        /// False if smaller texts could make them overflow less.
        var isSettled = true
        /// The element whose baseline is the stack's own.
        var baselineLeader: LayoutBox?
    }

    /// Sums of sizes are not exact, and what just fits must.
    static let slack = 1e-7
    /// The scale is then known to 1 part in 4,096, or 0.02 px of a text of 80.
    private static let halvings = 12

    let boxes: [LayoutBox]
    let axis: Axis
    let gap: Double
    let wraps: Bool
    /// Whether it starts at the right.
    let isMirrored: Bool
    let justification: Arrangement.Justification
    let alignItems: Arrangement.Alignment
    /// Where a column of `auto` height wraps.
    let mostHeight: Double
    /// How much too long it may be with all of it still inside the padding.
    private let margin: Double

    init(
        _ boxes: [LayoutBox], along axis: Axis, keys: some HasArrangement, isMirrored: Bool, mostHeight: Double,
        padding: Insets,
        units: Units
    ) {
        self.boxes = boxes
        self.axis = axis
        wraps = keys.wrap
        self.isMirrored = isMirrored
        justification = keys.justifyContent
        alignItems = keys.alignItems
        self.mostHeight = mostHeight
        margin = min(padding.low[axis], padding.high[axis])
        gap = max(0, units.convert(keys.gap, whole: units.whole[axis]))
    }

    /// In a column, there is no baseline to share.
    func alignment(of box: LayoutBox) -> Arrangement.Alignment {
        let alignment = box.alignSelf ?? alignItems
        return alignment == .baseline && axis == .vertical ? .start : alignment
    }

    /// Of things that have a gap between each two.
    func total(_ sizes: [Double]) -> Double {
        sizes.reduce(0, +) + gap * Double(max(0, sizes.count - 1))
    }

    /// Texts are cut only if shrinking them all is not enough, and if cutting is. Reaching into the padding loses no
    /// word, so that is preferred too.
    func fit(in allocation: Allocation) -> Arranged {
        let whole = shrink(toFit: allocation, cutting: .nothing)
        let endsInPadding = whole.overflow[axis] > Self.slack && whole.overflow[axis] <= margin
        guard !whole.isSettled, !endsInPadding else { return whole }

        let cut = shrink(toFit: allocation, cutting: allocation.givesWay ? .all : .growing)
        return cut.isSettled ? cut : whole
    }

    /// With all its texts shrunk by the largest factor that fits, or else at their smallest.
    /// They keep their size if even that gains nothing.
    private func shrink(toFit allocation: Allocation, cutting: Cutting) -> Arranged {
        let full = arrange(in: allocation, cutting: cutting)
        guard !full.isSettled, allocation.textScale > 0, boxes.contains(where: \.hasText) else { return full }

        var trial = allocation
        trial.textScale = 0
        var best = arrange(in: trial, cutting: cutting)
        guard best.isSettled else { return any(best.overflow .< full.overflow - Self.slack) ? best : full }

        var tooLarge = allocation.textScale
        for _ in 0..<Self.halvings {
            trial.textScale = (best.textScale + tooLarge) / 2
            let arranged = arrange(in: trial, cutting: cutting)
            if arranged.isSettled { best = arranged } else { tooLarge = trial.textScale }
        }
        return best
    }

    /// For finding a baseline while measuring. A search at every level would multiply the cost with each of them.
    func fitUnlessNested(in allocation: Allocation) -> Arranged {
        boxes.contains { $0.element.source.kind == .group }
            ? arrange(in: allocation, cutting: .nothing) : fit(in: allocation)
    }

    func naturalWidth(height: Double?, textScale: Double) -> Double {
        let space = Space(width: nil, height: height, textScale: textScale)
        guard axis == .vertical else { return total(rowItems(in: space).map(\.main)) }
        guard wraps, height != nil || mostHeight.isFinite else {
            return boxes.map { columnWidth(of: $0, in: space) }.max() ?? 0
        }
        return total(lines(in: space).map(\.cross))
    }

    func leastWidth(textScale: Double) -> Double {
        let space = Space(width: nil, height: nil, textScale: textScale)
        guard axis == .horizontal else { return boxes.map { leastColumnWidth(of: $0, in: space) }.max() ?? 0 }

        let widths = rowItems(in: space).map { floor(of: $0, in: space) }
        return wraps ? widths.max() ?? 0 : total(widths)
    }

    func leastColumnWidth(of box: LayoutBox, in space: Space) -> Double {
        let givesWay = box.wraps || alignment(of: box) == .stretch
        return givesWay ? box.narrowestWidth(textScale: space.textScale) : columnWidth(of: box, in: space)
    }

    func naturalHeight(width: Double, textScale: Double) -> Double {
        let lines = lines(in: Space(width: width, height: nil, textScale: textScale))
        guard axis == .vertical else { return total(lines.map(\.cross)) }
        return lines.map { total($0.items.map(\.main)) }.max() ?? 0
    }

    func leastHeight(width: Double) -> Double {
        leastHeight(in: Space(width: width, height: nil, textScale: 0))
    }

    func leastHeight(in space: Space) -> Double {
        let lines = lines(in: space)
        guard axis == .vertical else { return total(lines.map { neededHeight(of: $0, in: space, countsFixed: true) }) }

        let heights = lines.flatMap(\.items).map { cutFloor(of: $0, in: space) }
        return wraps ? heights.max() ?? 0 : total(heights)
    }
}

extension Stack {
    /// A stack is larger than its box by this many units at least before that is told.
    private static let toldOverflow = 0.01

    /// Nil if it fits.
    func overflowFailure(of arranged: Arranged) -> Failure? {
        let overflow = arranged.overflow
        var excesses: [String] = []
        if overflow.x >= Self.toldOverflow { excesses.append("\(overflow.x.short(2)) px too wide") }
        if overflow.y >= Self.toldOverflow { excesses.append("\(overflow.y.short(2)) px too high") }
        guard !excesses.isEmpty else { return nil }

        var cause = "the stack's elements are \(excesses.joined(separator: " and ")) for its box"
        var mends = ["enlarge it", "make one of its elements smaller"]
        if boxes.contains(where: \.hasText) {
            cause += ", and shrinking its texts is not enough"
            mends += ["shorten a text", "lower minFontSize"]
        }
        if !boxes.contains(where: { $0.grow > 0 }) { mends.append(#"give one "grow" so that it can shrink"#) }

        var hint = mends.dropLast().joined(separator: ", ") + ", or " + mends[mends.count - 1]
        if boxes.contains(where: { $0.element.source.kind == .group }) {
            hint += "; an image in a group shrinks with it only if it is stretched"
        }
        return Failure(.overflow, cause, hint: hint)
    }
}
