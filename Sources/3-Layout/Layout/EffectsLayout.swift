import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressScene

/// Hands an element's effects to its group in the scene. None of them changes the size of any box.
final class EffectsLayout {
    private let effects: Effects
    private let mask: LayoutBox?
    private let units: Units

    init(_ effects: Effects, mask: ResolvedElement?, context: LayoutContext) {
        self.effects = effects
        self.mask = mask.map { LayoutBox($0, isInStack: false, context: context) }
        units = context.units
    }

    /// `room` is the element's box.
    func apply(to group: inout SceneGroup, in room: Room, diagnostics: inout [Diagnostic]) {
        group.duotone = effects.duotone
        group.tint = effects.tint.map { ScenePaint($0, over: Rect(centred: room.size)) }
        group.saturation = effects.saturation
        group.brightness = effects.brightness
        group.contrast = effects.contrast
        group.blur = units.distance(effects.blur)
        group.blendMode = effects.blendMode

        guard let mask else { return }
        let container = Container(
            of: .group(givesWay: false), in: room, padding: units.insets(Padding(0)), dpi: units.dpi, isStack: false)
        let slot = container.slot(for: mask)
        // A mask shows no words, so it can lose none.
        var spills: [Spill] = []
        group.mask = .group(mask.place(in: slot.room, at: slot.centre, spills: &spills, diagnostics: &diagnostics))
    }
}
