import CardPressFormats
import CardPressGeometry

/// A box that elements are placed in by their own transforms: the card or a group, less its padding.
struct Container {
    enum Owner {
        /// `bleedBox` is the whole picture.
        case card(bleedBox: Rect)
        /// One that gives way may be made lower than its elements are.
        case group(givesWay: Bool)
    }

    /// They take percentages of this box's size.
    private let units: Units
    /// In the space that its elements are placed in.
    private let centre: Point
    private let allocation: Allocation
    private let owner: Owner
    /// Whether it has a stack or a padding.
    private let isArranged: Bool
    /// Then an element of no size is `auto`.
    private let isStack: Bool

    /// `allocation` is the whole box, whose centre is the origin.
    init(of owner: Owner, in allocation: Allocation, padding: Insets, dpi: Double, isStack: Bool) {
        units = Units(dpi: dpi, whole: padding.inside(allocation.size))
        centre = padding.centre
        self.allocation = allocation
        self.owner = owner
        isArranged = isStack || padding.size != .zero
        self.isStack = isStack
    }

    /// Where an element goes that is in no stack's flow.
    func slot(for box: LayoutBox) -> Slot {
        let transform = box.transform
        let allocation = allocation(for: box)
        guard let position = transform.position else {
            // The bleed may be wider on one side, so its centre need not be the origin.
            let home = bleedBox(coveredBy: box)?.centre ?? centre
            return Slot(allocation: allocation, centre: offset(of: box) + home)
        }

        // Art that covers the bleed is placed in that, so no padding moves it, whatever its anchor.
        let covered = isArranged ? bleedBox(coveredBy: box) : nil
        let frame = covered.map { Units(dpi: units.dpi, whole: $0.size) } ?? units
        let corner = frame.point(position) + (offset(of: box) - transform.anchor.fractions * allocation.size)
        return Slot(
            allocation: allocation, centre: corner + (allocation.size - frame.whole) / 2 + (covered?.centre ?? centre))
    }

    func offset(of box: LayoutBox) -> Point {
        units.point(box.transform.offset)
    }

    private func allocation(for box: LayoutBox) -> Allocation {
        let whole = units.whole
        var result = allocation
        result.givesWay = allocation.givesWay && !box.hasFixedSize
        if let size = defaultSize(of: box) {
            result.size.x = size.x.clamped(to: box.limits(.horizontal, of: whole.x))
            result.size.y = size.y.clamped(to: box.limits(.vertical, of: whole.y))
            return result
        }

        let givenHeight = box.givenHeight(of: whole.y)
        result.size.x = box.width(in: whole.x, height: givenHeight, textScale: allocation.textScale)
        result.size.y = box.height(of: whole.y, width: result.size.x, textScale: allocation.textScale)
        result.isHeightGiven = givenHeight != nil
        if case .group(givesWay: true) = owner, !isStack, givenHeight == nil, box.hasText {
            result.size.y = min(result.size.y, whole.y).clamped(to: box.limits(.vertical, of: whole.y))
        }
        return result
    }

    /// Nil for an element that has a size, or whose size is `auto`. A shape has none of its own to take.
    private func defaultSize(of box: LayoutBox) -> Point? {
        guard box.size == nil else { return nil }
        if let covered = bleedBox(coveredBy: box) { return covered.size }
        return isStack && box.element.source.kind != .shape ? nil : units.whole
    }

    /// Art of no size covers the bleed, and text and groups stay on the card.
    /// On a card with a stack or a padding, only art that has a `position` does.
    private func bleedBox(coveredBy box: LayoutBox) -> Rect? {
        let element = box.element
        let isArt = element.source.kind == .image || element.source.kind == .shape
        guard case .card(let bleedBox) = owner, isArt, box.size == nil else {
            return nil
        }
        return isArranged && box.transform.position == nil ? nil : bleedBox
    }
}

extension Transform.Anchor {
    /// Of a box's width and height, from its top left.
    fileprivate var fractions: Point {
        switch self {
        case .topLeft: [0, 0]
        case .top: [0.5, 0]
        case .topRight: [1, 0]
        case .left: [0, 0.5]
        case .center: [0.5, 0.5]
        case .right: [1, 0.5]
        case .bottomLeft: [0, 1]
        case .bottom: [0.5, 1]
        case .bottomRight: [1, 1]
        }
    }
}

/// The place of one element in the space of its card or group.
struct Slot {
    let allocation: Allocation
    var centre: Point

    var top: Double { centre.y - allocation.size.y / 2 }

    /// How far it reaches out of a box whose centre is the origin, across and down.
    func excess(over box: Allocation) -> Point {
        pointwiseMax(centre, -centre) + (allocation.size - box.size) / 2
    }
}
