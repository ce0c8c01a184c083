import CardFormats
import CardModel
import Geometry
import Resolve
import Scene
import Support

extension ResolvedElement {
    /// The element as a group. Its box, shadow and opacity are treated alike for every kind.
    func layOut(in container: Container, context: LayoutContext, diagnostics: inout [Diagnostic]) -> SceneGroup {
        let size = container.size(of: self)
        var placed = PlacedContent()
        do {
            let content = try contentLayout(context: context, diagnostics: &diagnostics)
            placed = try content.measureAndPlace(in: size, diagnostics: &diagnostics)
        } catch {
            diagnostics.append(source.diagnostic(.error, Failure(error)))
        }

        var group = SceneGroup(children: placed.nodes)
        group.element = PlacedElement(source: source, size: size, rotation: transform.rotation, text: placed.text)
        group.transform = container.transform(of: self, size: size)
        group.opacity = opacity
        group.shadow = shadow.map { shadow in
            SceneShadow(
                color: shadow.color,
                radius: context.units.distance(shadow.radius),
                offset: context.units.point(shadow.offset))
        }
        return group
    }

    private func contentLayout(context: LayoutContext, diagnostics: inout [Diagnostic]) throws -> any ContentLayout {
        switch content {
        case .image(let image, let reference):
            return try ImageLayout(image, showing: reference, border: border, context: context)
        case .text(let text):
            return try TextLayout(text, of: source, border: border, context: context, diagnostics: &diagnostics)
        case .shape(let shape):
            return ShapeLayout(shape, border: border, units: context.units)
        case .refused(let failure):
            throw failure
        }
    }
}

extension ContentLayout {
    fileprivate func measureAndPlace(in size: Point, diagnostics: inout [Diagnostic]) throws -> PlacedContent {
        try place(measure(in: size), diagnostics: &diagnostics)
    }
}
