import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressSupport

extension ResolvedFace {
    /// Throws if it has too many elements to be laid out, or so many corners that layout alone would fill the memory.
    /// What borders, dashes and shadows add is known only after layout.
    func requireRoomForLayout() throws(CardError) {
        guard elementCount <= Limit.elements else {
            throw CardError([card.origin.diagnostic(.error, Limit.tooManyElements, key: .elements)])
        }

        var segments = 0
        var waiting = Array(elements.reversed())
        while let element = waiting.popLast() {
            segments += element.content.outlineSegments
            guard segments <= Limit.sideSegments else {
                throw CardError([element.source.diagnostic(.error, Limit.tooManySegments)])
            }
            if let mask = element.mask { waiting.append(mask.value) }
            if case .group(_, let children) = element.content { waiting += children.reversed() }
        }
    }
}

extension ResolvedElement.Content {
    /// Those of a path, a star or a polygon. Other outlines have too few to matter.
    fileprivate var outlineSegments: Int {
        switch self {
        case .image(let image, _): image.framePath?.segments ?? 0
        case .text(let text): text.element.panel.framePath?.segments ?? 0
        case .group(let group, _): group.panel.framePath?.segments ?? 0
        case .shape(let shape): shape.form?.segments ?? 0
        case .refused: 0
        }
    }
}

extension ShapeElement.Form {
    /// A card that is made in code may have any number of points, which layout clamps.
    fileprivate var segments: Int {
        switch self {
        case .line: 1
        case .star(let points): 2 * Self.polygon(points: points).segments
        case .polygon(let points): min(max(0, points), Self.pointCounts.upperBound)
        case .path(let path): path.segments
        }
    }
}

extension VectorPath {
    /// A mistake in it is layout's to report.
    fileprivate var segments: Int { (try? PathData(parsing: data))?.path.steps.count ?? 0 }
}
