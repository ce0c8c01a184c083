extension Key {
    /// What a key's value is for, which settles how a template fills it in.
    package enum Usage: Sendable {
        /// People read it, so its letter case follows the language.
        case words
        /// Its digits are read as numbers, so a cell gives its number whatever the way it is shown.
        case number
        /// It is a path, or one of the format's own names, which are the same in every language.
        case other
    }

    package var usage: Usage {
        switch self {
        case .text, .name, .tags, .id: .words
        case .count, .size, .dpi, .bleed, .cornerRadius, .opacity, .focus, .offset, .position, .rotation, .radius,
            .width, .angle, .stops, .fontSize, .minFontSize, .lineLimit, .lineHeight, .letterSpacing, .backgroundColor,
            .textColor, .color, .linear, .radial, .gap, .padding, .top, .right, .bottom, .left, .grow, .minSize,
            .maxSize, .each, .tint, .duotone, .saturation, .brightness, .contrast, .blur, .tileSize, .capInsets,
            .fontWeight, .fontVariations, .paragraphSpacing, .points, .dash, .center:
            .number
        default: .other
        }
    }
}
