import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressScene

/// The boxes that each text's lines keep clear of, from the top left of that text's own box.
///
/// They are known only once the card is laid out, so it is laid out again with them. That may change a text's height and
/// move them, so it is repeated until they stay.
struct Obstacles: Equatable {
    private var byText: [ElementID: [Rect]] = [:]

    init() {}

    init(in scene: CardScene, of face: ResolvedFace, units: Units) {
        var places: [ElementID: (box: Rect, transform: Affine)] = [:]
        func note(_ nodes: [SceneNode], transform outer: Affine) {
            for case .group(let group) in nodes {
                let transform = outer * group.transform
                if let element = group.element { places[element.id] = (element.box, transform) }
                note(group.children, transform: transform)
            }
        }
        note(scene.nodes, transform: Affine())

        let elements = face.elements.flattened
        for text in elements where !text.avoidedIDs.isEmpty {
            guard let own = places[text.id] else { continue }
            let toText = Affine(translation: -own.box.low) * own.transform.inverse
            let gap = units.distance(text.keys.avoidGap)
            let avoided = elements.filter { $0.source.id.map(text.avoidedIDs.contains) == true }
            byText[text.id] = avoided.compactMap { places[$0.id] }.filter { !$0.box.isEmpty }.map {
                $0.box.mapped(by: toText * $0.transform).grown(by: gap)
            }
        }
    }

    /// From the top left of what its padding leaves, and without those that lie above that.
    func of(_ text: ElementID, padding: Insets) -> [Rect] {
        (byText[text] ?? []).map { $0.mapped(by: Affine(translation: -padding.low)) }.filter { $0.high.y > 0 }
    }
}
