import CardPressGeometry

/// The last resort of a stack that is too full: the texts that give way lose words, so that the rest stays in place.
extension Stack {
    /// Which elements may have their texts cut.
    enum Cutting {
        case nothing
        case growing
        /// In a stack that has to give way itself.
        case all

        func cuts(_ box: LayoutBox, along axis: Axis) -> Bool {
            switch self {
            case .nothing: false
            case .growing: box.hasText && box.grow > 0
            case .all: box.canBeCut(along: axis) || (box.hasText && box.grow > 0)
            }
        }
    }

    /// Takes what is still lacking from the longest of the elements that may be cut, so that short ones stay whole.
    func cut(_ line: inout Line, room: Double, in space: Space) {
        let lacking = total(line.items.map(\.main)) - room
        guard lacking > 0 else { return }
        let indices = line.items.indices.filter { space.cutting.cuts(line.items[$0].box, along: axis) }
        share(-lacking, among: indices, of: &line) { item in
            Share(base: 0, weight: 1, limits: cutFloor(of: item, in: space)...item.main)
        }
    }

    func cutWidth() -> Double {
        let space = Space(width: nil, height: nil, textScale: 0, cutting: .all)
        guard axis == .horizontal else {
            let widths = boxes.map { box in
                box.canBeCut(along: .horizontal) ? box.cutWidth() : leastColumnWidth(of: box, in: space)
            }
            return widths.max() ?? 0
        }

        let widths = rowItems(in: space).map { cutFloor(of: $0, in: space) }
        return wraps ? widths.max() ?? 0 : total(widths)
    }

    func cutHeight(width: Double) -> Double {
        leastHeight(in: Space(width: width, height: nil, textScale: 0, cutting: .all))
    }

    /// As `floor(of:in:)`, but with the texts cut that may be.
    func cutFloor(of item: Item, in space: Space) -> Double {
        let whole = floor(of: item, in: space)
        guard space.cutting.cuts(item.box, along: axis) else { return whole }
        let cut = axis == .horizontal ? item.box.cutWidth() : item.box.cutHeight(width: item.cross)
        return min(whole, max(cut, item.limits.lowerBound))
    }
}
