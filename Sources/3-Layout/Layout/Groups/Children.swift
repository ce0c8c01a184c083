import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressScene
import CardPressSupport

/// The elements of a card or a group, and how they are arranged in its box. Sizes include the padding.
struct Children {
    private static let tooHigh = Failure(
        .overflow, "an element of \"auto\" height is too high for its place",
        hint: #"shorten the text, or give that element a height or a "maxSize" to shrink into"#)
    private static let tooWide = Failure(
        .overflow, "a row of \"auto\" width is too wide for its place",
        hint: #"shorten its texts, or give the row a width or a "maxSize" to shrink into"#)
    private static let beyondOutline = Failure(
        .overflow, "it is laid out in the rectangle around that outline",
        hint: #"give the text a "padding" or a size, or a smaller "fontSize""#)

    let padding: Insets
    let hasText: Bool
    private let boxes: [LayoutBox]
    /// Of those that have no `position`. Nil if they are not stacked.
    private let stack: Stack?
    private let dpi: Double
    private let owner: Container.Owner

    /// `mostHeight` is what a group's `maxSize` allows.
    init(
        _ elements: [ResolvedElement], of owner: Container.Owner, keys: some HasArrangement & HasPanel,
        direction: Direction, mostHeight: Double = .infinity, context: LayoutContext
    ) {
        let boxes = elements.map { LayoutBox($0, isInStack: keys.stack != nil, context: context) }
        self.boxes = boxes
        let padding = context.units.insets(keys.padding)
        self.padding = padding
        hasText = boxes.contains(where: \.hasText)
        let mostInside = max(0, mostHeight - padding.size.y)
        stack = keys.stack.map { axis in
            Stack(
                boxes.filter(Self.flows), along: axis, keys: keys, isMirrored: direction == .rtl,
                mostHeight: mostInside, padding: padding,
                units: context.units)
        }
        dpi = context.units.dpi
        self.owner = owner
    }

    func naturalWidth(height: Double?, textScale: Double) -> Double {
        let inner = height.map { max(0, $0 - padding.size.y) }
        let width =
            stack?.naturalWidth(height: inner, textScale: textScale)
            ?? largest { $0.width(in: nil, height: $0.givenHeight(of: inner), textScale: textScale) }
        return width + padding.size.x
    }

    func leastWidth(textScale: Double) -> Double {
        let width = stack?.leastWidth(textScale: textScale) ?? largest { $0.narrowestWidth(textScale: textScale) }
        return width + padding.size.x
    }

    func naturalHeight(width: Double, textScale: Double) -> Double {
        let inner = max(0, width - padding.size.x)
        let height =
            stack?.naturalHeight(width: inner, textScale: textScale)
            ?? largest { $0.height(of: nil, width: freeWidth(of: $0, in: inner, textScale), textScale: textScale) }
        return height + padding.size.y
    }

    func leastHeight(width: Double) -> Double {
        let inner = max(0, width - padding.size.x)
        let height =
            stack?.leastHeight(width: inner)
            ?? largest { box in
                let width = freeWidth(of: box, in: inner, 0)
                // What has no size takes the box, however small.
                guard box.size == nil else { return box.height(of: nil, width: width, textScale: 0) }
                return box.leastHeight(width: width).clamped(to: box.limits(.vertical, of: nil))
            }
        return height + padding.size.y
    }

    func cutWidth() -> Double {
        let width =
            stack?.cutWidth()
            ?? largest { $0.canBeCut(along: .horizontal) ? $0.cutWidth() : $0.narrowestWidth(textScale: 0) }
        return min(width + padding.size.x, leastWidth(textScale: 0))
    }

    func cutHeight(width: Double) -> Double {
        let inner = max(0, width - padding.size.x)
        let height =
            stack?.cutHeight(width: inner)
            ?? largest { box in
                let width = freeWidth(of: box, in: inner, 0)
                let isCut = box.canBeCut(along: .vertical)
                return isCut ? box.cutHeight(width: width) : box.height(of: nil, width: width, textScale: 0)
            }
        return min(height + padding.size.y, leastHeight(width: width))
    }

    /// That of the first element that a row aligns by it, or else of the first in a stack, or the first with text.
    func baseline(in allocation: Allocation) -> Double? {
        let stacked = stack?.fitUnlessNested(in: inside(allocation))
        let leader = stacked.map(\.baselineLeader) ?? boxes.first(where: \.hasText)
        guard let leader, let index = boxes.firstIndex(where: { $0 === leader }) else { return nil }
        let slot = slots(in: allocation, stacked: stacked)[index]
        return allocation.size.y / 2 + slot.top + leader.baseline(in: slot.allocation)
    }

    /// `warn` hears that the stack does not fit.
    func place(in allocation: Allocation, diagnostics: inout [Diagnostic], warn: (Failure) -> Diagnostic)
        -> PlacedContent
    {
        let inner = inside(allocation)
        let fitted = stack?.fit(in: inner)
        let overflow = fitted.flatMap { stack?.overflowFailure(of: $0) }
        let warning = overflow.map(warn)
        if let warning { diagnostics.append(warning) }

        var content = PlacedContent()
        var pushedOut: [SceneGroup] = []
        var flow = (fitted?.slots ?? []).makeIterator()
        for (box, slot) in zip(boxes, slots(in: allocation, stacked: fitted)) {
            let group = box.place(
                in: slot.allocation, at: slot.centre, spills: &content.spills, diagnostics: &diagnostics)
            content.nodes.append(.group(group))
            if Self.flows(box), let stacked = flow.next() {
                if overflow != nil, any(stacked.excess(over: inner) .> Stack.slack) { pushedOut.append(group) }
            } else if slot.excess(over: allocation).y > Stack.slack, lengthensWithItsWords(box, placedAs: group) {
                content.spills.append(Spill(of: [group], cause: Self.tooHigh, warning: nil))
            } else if slot.excess(over: allocation).x > Stack.slack, widensWithItsWords(box) {
                content.spills.append(Spill(of: [group], cause: Self.tooWide, warning: nil))
            }
        }
        if let overflow { content.spills.append(Spill(of: pushedOut, cause: overflow, warning: warning)) }
        return content
    }

    /// What has no `transform` is laid out in the rectangle of the card or group, of which a frame leaves only a part.
    func spillOfUnplaced(in nodes: [SceneNode]) -> Spill {
        let unplaced = zip(boxes, nodes).compactMap { box, node -> SceneGroup? in
            guard box.isUnplaced, case .group(let group) = node else { return nil }
            return group
        }
        return Spill(of: unplaced, cause: Self.beyondOutline, warning: nil)
    }

    /// Whether it is an upright column, or a text of several lines, whose height is `auto`. Any other element is where
    /// its author put it, which may well be across an edge.
    private func lengthensWithItsWords(_ box: LayoutBox, placedAs group: SceneGroup) -> Bool {
        guard box.size?.y.isAuto ?? (stack != nil), box.rotation == 0 else { return false }
        return box.axis == .vertical || (group.element?.text?.lineCount ?? 0) > 1
    }

    /// The same for an upright row whose width is `auto`.
    private func widensWithItsWords(_ box: LayoutBox) -> Bool {
        box.axis == .horizontal && box.rotation == 0 && box.size?.x.isAuto ?? (stack != nil)
    }

    private static func flows(_ box: LayoutBox) -> Bool {
        box.transform.position == nil
    }

    private func inside(_ allocation: Allocation) -> Allocation {
        var inner = allocation
        inner.size = padding.inside(allocation.size)
        return inner
    }

    /// One for each box. The texts that are out of the flow shrink with those in it.
    private func slots(in allocation: Allocation, stacked: Stack.Arranged?) -> [Slot] {
        var shrunk = allocation
        shrunk.textScale = stacked?.textScale ?? allocation.textScale
        let container = Container(of: owner, in: shrunk, padding: padding, dpi: dpi, isStack: stack != nil)
        var flow = (stacked?.slots ?? []).makeIterator()
        return boxes.map { box in
            guard Self.flows(box), var slot = flow.next() else { return container.slot(for: box) }
            slot.centre += padding.centre + container.offset(of: box)
            return slot
        }
    }

    private func largest(_ measure: (LayoutBox) -> Double) -> Double {
        boxes.reduce(0) { max($0, measure($1)) }
    }

    /// Outside a stack, what has no size takes the whole width.
    private func freeWidth(of box: LayoutBox, in width: Double, _ textScale: Double) -> Double {
        guard box.size != nil else { return width.clamped(to: box.limits(.horizontal, of: width)) }
        return box.width(in: width, height: box.givenHeight(of: nil), textScale: textScale)
    }
}
