import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

extension IconStyle {
    /// An icon's picture in the colours of this style. `frame` is the picture's, and `letters` is the paint of the text
    /// at that place.
    func coloring(_ picture: SceneNode, in frame: Rect, among letters: ScenePaint) -> SceneNode {
        guard tint != nil || duotone != nil else { return picture }
        var group = SceneGroup(children: [picture])
        group.tint =
            switch tint {
            case .text: letters
            case .paint(let paint): ScenePaint(paint, over: frame)
            case nil: nil
            }
        group.duotone = duotone.map { duotone in
            Effects.Duotone(dark: duotone.dark.color(among: letters), light: duotone.light.color(among: letters))
        }
        return .group(group)
    }
}

extension IconStyle.Tone {
    /// A tone is one colour, so of a gradient it is the first.
    fileprivate func color(among letters: ScenePaint) -> Color {
        switch self {
        case .text: letters.paint.asGradient.colors.first ?? .black
        case .color(let color): color
        }
    }
}
