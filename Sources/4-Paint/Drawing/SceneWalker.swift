import CardPressGeometry
import CardPressRaster
import CardPressScene

/// Turns a scene's nodes into draw items, in which no units, names or text are left.
struct SceneWalker {
    /// Pixels for each card unit.
    let scale: Double
    /// Nothing outside these pixels is painted.
    let canvas: PixelRect
    /// Those met so far, each before the ones inside it.
    private(set) var elements: [DrawnElement] = []
    /// The masks met so far and the elements inside them, none of which is among `elements`.
    private(set) var maskElements: [PlacedElement] = []
    /// The place in `elements` of the one whose nodes are being walked.
    private var parent: Int?
    /// Whether those nodes snap to whole pixels.
    private var snaps = false

    init(scale: Double, canvas: PixelRect) {
        self.scale = scale
        self.canvas = canvas
    }

    /// `transform` leads from the nodes' space to the canvas.
    mutating func items(for nodes: [SceneNode], transform: Affine) -> [DrawItem] {
        nodes.flatMap { node in
            switch node {
            case .group(let group): items(for: group, transform: transform)
            case .path(let path): [item(for: path, transform: placing(path.outline, by: transform))]
            case .image(let image): [item(for: image, transform: placing(image.outline, by: transform))]
            case .text(let text): unsnappedItems(for: text, transform: transform)
            }
        }
    }

    mutating func items(forMask mask: SceneNode, transform: Affine) -> [DrawItem] {
        var walker = SceneWalker(scale: scale, canvas: canvas)
        let items = walker.items(for: [mask], transform: transform)
        maskElements += walker.elements.map(\.placed) + walker.maskElements
        return items
    }

    /// The map that takes an outline to the canvas. Each snaps from its true place, so no error adds up.
    func placing(_ outline: Outline, by transform: Affine) -> Affine {
        snaps ? transform.snapping(outline.path.bounds) : transform
    }

    private mutating func items(for group: SceneGroup, transform outer: Affine) -> [DrawItem] {
        let transform = group.transform == Affine() ? outer : outer * group.transform
        let place = elements.count
        let outerParent = parent
        let outerSnaps = snaps
        defer {
            parent = outerParent
            snaps = outerSnaps
        }

        snaps = group.snaps ?? snaps
        if let element = group.element {
            elements.append(
                DrawnElement(
                    placed: element,
                    transform: transform,
                    rotation: element.rotation + (parent.map { elements[$0].rotation } ?? 0),
                    depth: parent.map { elements[$0].depth + 1 } ?? 0))
            parent = place
        }

        let content = items(for: group.children, transform: transform)
        let items = applyingEffects(of: group, to: content, transform: transform)
        if group.element != nil { elements[place].bounds = items.bounds }
        return items
    }

    /// Glyphs never snap, so the icons among them must not either.
    private mutating func unsnappedItems(for text: SceneText, transform: Affine) -> [DrawItem] {
        let outerSnaps = snaps
        defer { snaps = outerSnaps }
        snaps = false
        return items(for: text, transform: transform)
    }
}
