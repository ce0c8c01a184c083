import CardPressModel
import CardPressTextFormats

// These have no object of their own. Their keys stand among those of a card or an element.

extension TextStyle {
    /// A default is written if it was set, since it overrides what a group says.
    func write(to object: inout ObjectWriter) {
        object.add(.textColor, color)
        object.add(.textFont, font.map { fallbackFonts.isEmpty ? $0.json : ([$0] + fallbackFonts).json })
        object.add(.fontWeight, fontWeight)
        object.add(.fontFeatures, fontFeatures)
        object.add(.fontVariations, fontVariations)
        object.add(.fontSize, fontSize)
        object.add(.minFontSize, minFontSize)
        object.add(.lineLimit, lineLimit)
        object.add(.alignment, alignment)
        object.add(.verticalAlignment, verticalAlignment)
        object.add(.lineHeight, lineHeight)
        object.add(.letterSpacing, letterSpacing)
        object.add(.language, language)
        object.add(.markup, markup)
        object.add(.paragraphSpacing, paragraphSpacing)
        object.add(.overflow, overflow)
        object.add(.showIcons, showsIcons)
    }
}

extension Arrangement {
    func write(to object: inout ObjectWriter) {
        let usual = Arrangement()
        object.add(.stack, stack)
        object.add(.gap, gap, default: usual.gap)
        object.add(.alignItems, alignItems, default: usual.alignItems)
        object.add(.justifyContent, justifyContent, default: usual.justifyContent)
        object.add(.wrap, wraps, default: usual.wraps)
        object.add(.padding, padding, default: usual.padding)
    }
}

extension Panel {
    func write(to object: inout ObjectWriter) {
        object.add(.backgroundColor, background)
        object.add(.frame, framePath?.json ?? frame?.json)
        object.add(.cornerRadius, cornerRadii)
    }
}

extension VectorPath {
    func write(to object: inout ObjectWriter) {
        object.add(.path, data)
        object.add(.fillRule, fillRule, default: .nonzero)
    }
}

extension Effects {
    func write(to object: inout ObjectWriter) {
        let usual = Effects()
        object.add(.tint, tint)
        object.add(.duotone, duotone.map { [$0.dark, $0.light] })
        object.add(.saturation, saturation, default: usual.saturation)
        object.add(.brightness, brightness, default: usual.brightness)
        object.add(.contrast, contrast, default: usual.contrast)
        object.add(.blur, blur, default: usual.blur)
        object.add(.mask, mask?.jsonAsMask)
        object.add(.blendMode, blendMode, default: usual.blendMode)
    }
}

extension Element {
    /// Only the path, if that says all.
    fileprivate var jsonAsMask: JSON {
        guard case .image(let image) = content, let source = image.image else { return json }
        return self == Element(maskImage: source) ? source.json : json
    }
}

extension Flex {
    func write(to object: inout ObjectWriter) {
        let usual = Flex()
        object.add(.grow, grow, default: usual.grow)
        object.add(.alignSelf, alignSelf)
        object.add(.minSize, minSize, default: usual.minSize)
        object.add(.maxSize, maxSize, default: usual.maxSize)
    }
}
