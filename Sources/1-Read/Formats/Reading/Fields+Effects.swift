import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The keys that change the pixels of an element or of an icon.
extension Fields {
    func effects() -> Effects {
        var effects = Effects()
        effects.tint = paint(.tint)
        effects.duotone = read(.duotone) { json in
            let ends = try json.asDuotoneEnds()
            return Effects.Duotone(dark: try ends.dark.asColor(), light: try ends.light.asColor())
        }
        effects.saturation = read(.saturation) { try $0.asFactor(in: Effects.factors) } ?? effects.saturation
        effects.brightness = read(.brightness) { try $0.asFactor(in: Effects.factors) } ?? effects.brightness
        effects.contrast = read(.contrast) { try $0.asFactor(in: Effects.factors) } ?? effects.contrast
        effects.blur = read(.blur) { try $0.asSize() } ?? effects.blur
        effects.mask = element(.mask, mask)
        effects.blendMode = read(.blendMode) { try $0.asChoice() } ?? effects.blendMode
        return effects
    }

    func iconStyle() -> IconStyle {
        var style = IconStyle()
        style.size = read(.size) { try $0.asFactor(in: IconStyle.sizes) } ?? style.size
        style.tint = self[.tint]?.namesTextColor == true ? .text : paint(.tint).map(IconStyle.Tint.paint)
        style.duotone = read(.duotone) { json in
            let ends = try json.asDuotoneEnds()
            return IconStyle.Duotone(dark: try ends.dark.asTone(), light: try ends.light.asTone())
        }
        return style
    }

    private func mask(_ json: JSON, label: String) throws -> Element {
        guard json.string != nil else { return try ElementReader.element(json, label: label, log: log) }
        var mask = Element(maskImage: try json.asImageSource(in: folder(of: json)))
        mask.origin = log.origin
        mask.origin.node = json
        mask.origin.label = label
        return mask
    }
}

extension Element {
    /// What a `mask` that is only a path stands for.
    init(maskImage image: ImageSource) {
        self.init(.image(ImageElement(image, contentMode: .stretch)))
    }
}

extension IconStyle {
    /// Stands for a colour.
    static let textColorName = "text"
}

extension JSON {
    fileprivate var namesTextColor: Bool { string?.trimmed.equalsIgnoringCase(IconStyle.textColorName) == true }

    fileprivate func asDuotoneEnds() throws -> (dark: JSON, light: JSON) {
        guard let items, items.count == 2 else {
            throw mismatch("a dark and a light colour", #"write ["navy", "gold"]"#)
        }
        return (items[0], items[1])
    }

    fileprivate func asTone() throws -> IconStyle.Tone {
        namesTextColor ? .text : .color(try asColor())
    }
}
