import CardPressFormats
import CardPressGeometry

/// Putting the lines and their elements in their places.
extension Stack {
    /// At one scale of its texts.
    func arrange(in allocation: Allocation, cutting: Cutting) -> Arranged {
        let space = Space(
            width: allocation.size.x, height: allocation.size.y, isHeightGiven: allocation.isHeightGiven,
            textScale: allocation.textScale,
            cutting: cutting)
        let lines = lines(in: space)
        let crossRoom = allocation.size[axis.other]
        var arranged = Arranged(textScale: allocation.textScale, baselineLeader: lines.first?.baselineLeader)

        // One line is as broad as the stack, and several share what is spare.
        let spare = crossRoom - total(lines.map(\.cross))
        let breadths = lines.map { wraps ? $0.cross + max(0, spare) / Double(lines.count) : crossRoom }
        var start = -crossRoom / 2
        for (line, breadth) in zip(lines, breadths) {
            place(line, from: start, breadth: breadth, in: allocation, space: space, into: &arranged)
            start += breadth + gap
        }

        let shortfall = wraps ? -spare : textShortfall(of: lines.first, in: space)
        arranged.overflow[axis.other] = max(arranged.overflow[axis.other], shortfall)
        arranged.isSettled = max(arranged.overflow[axis], shortfall) <= Self.slack
        return arranged
    }

    /// How much higher than their row its texts are. In a column, each text fits itself to the width.
    private func textShortfall(of line: Line?, in space: Space) -> Double {
        guard axis == .horizontal, let line, let height = space.height, line.cross > height else { return 0 }
        return neededHeight(of: line, in: space, countsFixed: false) - height
    }

    private func place(
        _ line: Line, from start: Double, breadth: Double, in allocation: Allocation, space: Space,
        into arranged: inout Arranged
    ) {
        let length = allocation.size[axis]
        let spare = length - total(line.items.map(\.main))
        let spacing = Spacing(justification, spare: spare, count: line.items.count)
        let ascent = line.ascent
        let sharedWidth = line.items.filter { sharesLeftEdge($0.box) }.map(\.cross).max() ?? 0
        arranged.overflow[axis] = max(arranged.overflow[axis], -spare)

        var cursor = -length / 2 + spacing.before
        for item in line.items {
            let cross = cross(of: item, in: breadth, space: space)
            var inset = item.baseline.map { ascent - $0 } ?? (breadth - cross) * alignment(of: item.box).shareBefore
            if sharesLeftEdge(item.box) { inset = sharedWidth - cross }
            arranged.overflow[axis.other] = max(arranged.overflow[axis.other], max(0, inset) + cross - breadth)

            var itemAllocation = Allocation(
                size: .zero, isHeightGiven: isHeightGiven(of: item.box, in: space), textScale: allocation.textScale)
            itemAllocation.givesWay = item.box.grow > 0 || (allocation.givesWay && !item.box.hasFixedSize)
            itemAllocation.size[axis] = item.main
            itemAllocation.size[axis.other] = cross
            var centre = Point.zero
            centre[axis] = cursor + item.main / 2
            centre[axis.other] = start + inset + cross / 2
            if isMirrored { centre.x = -centre.x }

            arranged.slots.append(Slot(allocation: itemAllocation, centre: centre))
            cursor += item.main + gap + spacing.between
        }
    }

    /// As in CSS, that is the baseline in a column, also in one that starts at the right.
    private func sharesLeftEdge(_ box: LayoutBox) -> Bool {
        isMirrored && axis == .vertical && (box.alignSelf ?? alignItems) == .baseline
    }

    /// Its size across a line that is `breadth` broad.
    private func cross(of item: Item, in breadth: Double, space: Space) -> Double {
        let box = item.box
        let limits = box.limits(axis.other, of: space[axis.other])
        if stretches(box) { return breadth.clamped(to: limits) }

        let givesWay = box.grow > 0 || space.cutting.cuts(box, along: axis.other)
        let fitsItself = givesWay && box.givenSize(axis.other, of: nil) == nil
        return fitsItself ? min(item.cross, breadth).clamped(to: limits) : item.cross
    }

    func isHeightGiven(of box: LayoutBox, in space: Space) -> Bool {
        guard axis == .vertical else { return settledHeight(of: box, in: space) != nil }
        return box.givenHeight(of: nil) != nil || (box.grow > 0 && space.isHeightGiven)
    }
}

extension Arrangement.Alignment {
    /// The share of the spare room that goes before an element.
    fileprivate var shareBefore: Double {
        switch self {
        case .stretch, .start, .baseline: 0
        case .center: 0.5
        case .end: 1
        }
    }
}

/// Where the spare room of a line goes. Room that is lacking is never taken from the gaps.
struct Spacing {
    /// Before the first element.
    private(set) var before = 0.0
    /// Added to each gap.
    private(set) var between = 0.0

    init(_ justification: Arrangement.Justification, spare: Double, count: Int) {
        let room = max(0, spare)
        switch justification {
        case .start:
            break
        case .center:
            before = spare / 2
        case .end:
            before = spare
        case .spaceBetween:
            between = room / Double(max(1, count - 1))
        case .spaceAround:
            between = room / Double(count)
            before = between / 2
        case .spaceEvenly:
            between = room / Double(count + 1)
            before = between
        }
    }
}
