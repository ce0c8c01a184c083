import CardPressGeometry
import CardPressSupport

/// Breaking a stack into lines, and sizing the elements along each. "Main" is along the stack, and "cross" across it.
extension Stack {
    /// The box that the stack is measured or placed in. A side is nil while it is still to be found.
    struct Space {
        let width: Double?
        let height: Double?
        var isHeightGiven = true
        let textScale: Double
        var cutting = Cutting.nothing

        /// Nil if the height is only what the elements have asked for.
        var givenHeight: Double? { isHeightGiven ? height : nil }

        subscript(axis: Axis) -> Double? { axis == .horizontal ? width : height }
    }

    /// One element of a line.
    struct Item {
        let box: LayoutBox
        /// Its size along the stack before its limits and any growing.
        let base: Double
        let limits: ClosedRange<Double>
        var main: Double
        /// Before any stretching to its line.
        var cross = 0.0
        /// From its top. Nil unless a row aligns it by that.
        var baseline: Double?

        init(_ box: LayoutBox, base: Double, limits: ClosedRange<Double>) {
            self.box = box
            self.base = base
            self.limits = limits
            main = base.clamped(to: limits)
        }
    }

    /// One row or column.
    struct Line {
        var items: [Item]

        /// From its top to the baseline that some of its elements share.
        var ascent: Double { items.reduce(0) { max($0, $1.baseline ?? 0) } }

        /// The first element that is aligned by its baseline, or else the first of all.
        var baselineLeader: LayoutBox? { (items.first { $0.baseline != nil } ?? items.first)?.box }

        /// What its elements need across the stack.
        var cross: Double {
            let ascent = ascent
            return items.reduce(0) { max($0, $1.cross + ($1.baseline.map { ascent - $0 } ?? 0)) }
        }
    }

    func lines(in space: Space) -> [Line] {
        let items = axis == .horizontal ? rowItems(in: space) : columnItems(in: space)
        let longest = axis == .horizontal ? space.width : space.height ?? mostHeight
        return broken(items, room: longest).map { unsized in
            var line = unsized
            if let room = space[axis] { resolve(&line, room: room, in: space) }
            line.items = line.items.map { axis == .horizontal ? withHeight($0, in: space) : withWidth($0, in: space) }
            return line
        }
    }

    func rowItems(in space: Space) -> [Item] {
        boxes.map { box in
            let width =
                box.givenSize(.horizontal, of: space.width)
                ?? box.naturalWidth(height: settledHeight(of: box, in: space), textScale: space.textScale)
            return Item(box, base: width, limits: box.limits(.horizontal, of: space.width))
        }
    }

    /// Of an element in a column, before it is stretched to a line of a column that wraps.
    /// `height` stands in for one that is not given.
    func columnWidth(of box: LayoutBox, in space: Space, height: Double? = nil) -> Double {
        if let width = space.width, stretches(box), !wraps {
            return width.clamped(to: box.limits(.horizontal, of: width))
        }
        return box.width(
            in: space.width, height: box.givenHeight(of: space.givenHeight) ?? height, textScale: space.textScale)
    }

    /// Only `auto` sides do.
    func stretches(_ box: LayoutBox) -> Bool {
        alignment(of: box) == .stretch && box.givenSize(axis.other, of: nil) == nil
    }

    /// The height of an element in a row, if that is known before its width.
    func settledHeight(of box: LayoutBox, in space: Space) -> Double? {
        guard let height = space.givenHeight, stretches(box), !wraps else {
            return box.givenHeight(of: space.givenHeight)
        }
        return height.clamped(to: box.limits(.vertical, of: height))
    }

    /// The size along the stack that an element gives way to, if it must. One that grows goes down to its `minSize`, or
    /// else to what it needs with its texts at their smallest. In a row, other texts and groups wrap.
    func floor(of item: Item, in space: Space) -> Double {
        let box = item.box
        var least = item.main
        if box.grow > 0 {
            let needed = axis == .horizontal ? box.leastWidth(textScale: 0) : box.leastHeight(width: item.cross)
            least = box.minSize[axis].isAuto ? needed : 0
        } else if axis == .horizontal, box.wraps, box.givenSize(.horizontal, of: nil) == nil {
            least = box.leastWidth(textScale: space.textScale)
        } else if axis == .vertical, isCutToFit(box, in: space) {
            least = box.leastHeight(width: item.cross)
        }
        return min(item.main, max(least, item.limits.lowerBound))
    }

    /// What a row's elements need of its height. One that grows fits itself. Without `countsFixed`, only those count
    /// that smaller texts would make lower.
    func neededHeight(of line: Line, in space: Space, countsFixed: Bool) -> Double {
        let needs = line.items.compactMap { item -> Item? in
            let isAuto = item.box.givenSize(.vertical, of: nil) == nil
            guard countsFixed || (isAuto && item.box.hasText) else { return nil }
            let takesAnyHeight =
                stretches(item.box)
                && (!item.box.wraps || (item.box.axis == .vertical && item.box.element.keys.wrap)
                    || isCutToFit(item.box, in: space))
            let isCut = space.cutting.cuts(item.box, along: .vertical)
            guard isAuto, item.box.grow > 0 || takesAnyHeight || isCut else { return item }

            var least = item
            let height = isCut ? item.box.cutHeight(width: item.main) : item.box.leastHeight(width: item.main)
            least.cross = height.clamped(to: item.box.limits(.vertical, of: space.height))
            least.baseline = nil
            return least
        }
        return Line(items: needs).cross
    }

    /// Whether it is a text of `auto` height that may lose lines, now that the texts can shrink no further. What
    /// continues gives them up before any other text shrinks.
    private func isCutToFit(_ box: LayoutBox, in space: Space) -> Bool {
        if box.continues { return box.givenSize(.vertical, of: nil) == nil }
        guard space.textScale == 0, case .text(let text) = box.element.content else { return false }
        return text.overflow == .ellipsis && box.givenSize(.vertical, of: nil) == nil
    }

    private func columnItems(in space: Space) -> [Item] {
        boxes.map { box in
            let width = columnWidth(of: box, in: space, height: box.ownHeight)
            // As in CSS, a percentage of a height that follows the elements is `auto`.
            let isAuto = space.givenHeight == nil && box.size?.y.unit == .percent
            let given = isAuto ? nil : box.givenSize(.vertical, of: space.height)
            let height = given ?? box.naturalHeight(width: width, textScale: space.textScale)
            var item = Item(box, base: height, limits: box.limits(.vertical, of: space.height))
            item.cross = width
            return item
        }
    }

    private func withHeight(_ item: Item, in space: Space) -> Item {
        var item = item
        item.cross = item.box.height(of: space.height, width: item.main, textScale: space.textScale)
        if alignment(of: item.box) == .baseline {
            let isGiven = settledHeight(of: item.box, in: space) != nil
            let allocation = Allocation(
                size: Point(item.main, item.cross), isHeightGiven: isGiven, textScale: space.textScale)
            item.baseline = item.box.baseline(in: allocation)
        }
        return item
    }

    /// In a column, an `auto` width follows the height that an element ends with, as an image's does.
    private func withWidth(_ item: Item, in space: Space) -> Item {
        let followsHeight = item.box.ownHeight != nil || isHeightGiven(of: item.box, in: space)
        guard followsHeight, wraps || !stretches(item.box) else { return item }

        var item = item
        item.cross = item.box.width(in: space.width, height: item.main, textScale: space.textScale)
        return item
    }

    /// Each line takes as many elements as fit, and at least one.
    private func broken(_ items: [Item], room: Double?) -> [Line] {
        guard !items.isEmpty else { return [] }
        guard wraps, let room, room.isFinite else { return [Line(items: items)] }

        var lines: [Line] = []
        var used = Double.infinity
        for item in items {
            used += gap + item.main
            if used > room + Self.slack {
                lines.append(Line(items: []))
                used = item.main
            }
            lines[lines.count - 1].items.append(item)
        }
        return lines
    }

    /// Shares out the spare room, or takes back what is lacking: first from the elements that grow, then from others.
    private func resolve(_ line: inout Line, room: Double, in space: Space) {
        let growing = line.items.indices.filter { line.items[$0].box.grow > 0 }
        let spare = room - total(line.items.map(\.main))
        guard spare < 0 else {
            return share(spare, among: growing, of: &line) {
                Share(base: $0.base, weight: $0.box.grow, limits: $0.limits)
            }
        }

        if axis == .vertical { shareWithContinuing(&line, lacking: -spare, in: space) }
        for indices in [growing, line.items.indices.filter { line.items[$0].box.grow == 0 }] {
            let lacking = total(line.items.map(\.main)) - room
            guard lacking > 0 else { return }
            share(-lacking, among: indices, of: &line) { item in
                // The weights must not come to less than 1, which would share out only a part.
                Share(base: item.main, weight: item.main / Self.slack, limits: floor(of: item, in: space)...item.main)
            }
        }
        cut(&line, room: room, in: space)
    }

    /// A text that continues could take any room, which would leave none for art that grows. So they share it by `grow`.
    private func shareWithContinuing(_ line: inout Line, lacking: Double, in space: Space) {
        guard let text = line.items.firstIndex(where: { $0.box.continues && isCutToFit($0.box, in: space) }) else {
            return
        }
        let others = line.items.indices.filter { index in
            let element = line.items[index].box.element
            let isSpacer = element.source.kind == .group && element.children.isEmpty
            return index != text && line.items[index].box.grow > 0 && !isSpacer
        }
        guard !others.isEmpty else { return }

        share(-lacking, among: others + [text], of: &line) { item in
            let most = item.box.continues ? item.main : item.limits.upperBound
            return Share(
                base: 0, weight: item.box.grow > 0 ? item.box.grow : 1, limits: floor(of: item, in: space)...most)
        }
    }

    func share(_ change: Double, among indices: [Int], of line: inout Line, as share: (Item) -> Share) {
        guard !indices.isEmpty else { return }
        let room = indices.reduce(change) { $0 + line.items[$1].main }
        let sizes = Share.sizes(of: indices.map { share(line.items[$0]) }, filling: room)
        for (index, size) in zip(indices, sizes) {
            line.items[index].main = size
        }
    }
}

/// An element's claim on the room that is spare, or its part in what is lacking.
struct Share {
    let base: Double
    let weight: Double
    let limits: ClosedRange<Double>

    /// The sizes that fill `allocation` as far as the limits allow, by CSS Flexible Box Layout, section 9.7.
    /// Each round fixes those that have met a limit, and shares again among the rest.
    static func sizes(of shares: [Share], filling room: Double) -> [Double] {
        var sizes = shares.map { $0.base.clamped(to: $0.limits) }
        var open = shares.indices.filter { shares[$0].weight > 0 && shares[$0].base <= shares[$0].limits.upperBound }
        var firstFree: Double?

        while !open.isEmpty {
            var free = open.reduce(room - sizes.reduce(0, +)) { $0 + sizes[$1] - shares[$1].base }
            let weight = open.reduce(0) { $0 + shares[$1].weight }
            // Weights that come to less than 1 take only that part of the room.
            let part = (firstFree ?? free) * weight
            firstFree = firstFree ?? free
            if weight < 1, abs(part) < abs(free) { free = part }

            let wanted = open.map { shares[$0].base + free * (shares[$0].weight / weight) }
            var excess = 0.0
            for (index, size) in zip(open, wanted) {
                sizes[index] = size.clamped(to: shares[index].limits)
                excess += sizes[index] - size
            }
            guard abs(excess) > 0 else { break }

            // Those are fixed that met a limit on the side which prevails.
            open = zip(open, wanted).compactMap { index, size in
                let isFixed = excess > 0 ? sizes[index] > size : sizes[index] < size
                return isFixed ? nil : index
            }
        }
        return sizes
    }
}
