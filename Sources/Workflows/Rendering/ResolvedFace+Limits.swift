import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressSupport

extension ResolvedFace {
    /// Throws if it has so many corners that layout alone would fill the memory.
    /// What borders, dashes and shadows add is known only after layout.
    func requireRoomForLayout() throws(CardError) {
        var segments = 0
        var waiting = Array(elements.reversed())
        while let element = waiting.popLast() {
            segments += element.outlineSegments
            guard segments <= Limit.sideSegments else {
                throw CardError([element.source.diagnostic(.error, Limit.tooManySegments)])
            }
            if let mask = element.mask { waiting.append(mask) }
            waiting += element.children.reversed()
        }
    }
}

extension ResolvedElement {
    /// Those of a path, a star or a polygon. Other outlines have too few to matter.
    fileprivate var outlineSegments: Int {
        switch source.kind == .shape ? keys.outline : keys.frame {
        case .path(let path): (try? PathData(parsing: path.data))?.path.steps.count ?? 0
        case .shape(.star): 2 * keys.points
        case .shape(.polygon): keys.points
        case .shape, nil: 0
        }
    }
}
