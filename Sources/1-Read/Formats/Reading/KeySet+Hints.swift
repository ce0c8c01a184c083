import CardPressSupport

/// What to say of a key that an object cannot have. People bring keys from CSS, and from other tools.
extension KeySet {
    /// What others call our keys. Where a word has several meanings, the first that the object can have is meant.
    private static let synonyms: [(words: [String], keys: [Key])] = [
        (["font", "fontFamily", "fontName", "typeface"], [.textFont]),
        (["color", "fontColor", "foregroundColor"], [.textColor]),
        (["align", "textAlign", "textAlignment"], [.alignment]),
        (["verticalAlign", "valign"], [.verticalAlignment]),
        (["lineClamp", "webkitLineClamp", "maxLines", "numberOfLines", "whiteSpace"], [.lineLimit]),
        (["lineSpacing", "leading"], [.lineHeight]),
        (["textOverflow"], [.overflow]),
        (["fontFeatureSettings", "fontVariant", "fontVariantCaps", "fontVariantNumeric"], [.fontFeatures]),
        (["fontVariationSettings", "fontStretch"], [.fontVariations]),
        (["lang"], [.language]),
        (["background", "backgroundColor", "fill"], [.backgroundColor, .color]),
        (["borderRadius"], [.cornerRadius]),
        (["boxShadow", "textShadow", "dropShadow"], [.shadow]),
        (["stroke", "outline", "textStroke", "webkitTextStroke"], [.border]),
        (["children"], [.elements]),
        (["flexDirection", "display"], [.stack]),
        (["flex", "flexGrow", "flexShrink"], [.grow]),
        (["flexWrap"], [.wrap]),
        (["spacing", "rowGap", "columnGap"], [.gap]),
        (["objectFit"], [.contentMode]),
        (["objectPosition"], [.focus]),
        (["imageRendering"], [.interpolation]),
        (["src"], [.image]),
        (["clipPath"], [.frame, .mask]),
        (["maskImage"], [.mask]),
        (["mixBlendMode"], [.blendMode]),
        (["saturate", "grayscale"], [.saturation]),
        (["d"], [.path]),
        (["sides"], [.points]),
    ]

    /// For what is said in another way here. Each holds for an object that can have that key.
    private static let rewordings: [(words: [String], key: Key, hint: String)] = [
        (["width", "height"], .transform, #"write "transform": {"size": [width, height]}"#),
        (["width", "height"], .bleed, #"write "size": [width, height]"#),
        (["maxWidth", "maxHeight"], .maxSize, #"write "maxSize": [width, height], where either may be "auto""#),
        (["minWidth", "minHeight"], .minSize, #"write "minSize": [width, height], where either may be "auto""#),
        (["top", "right", "bottom", "left", "x", "y"], .transform, #"write "transform": {"position": [x, y]}"#),
        (["rotate"], .transform, #"write "transform": {"rotation": degrees}"#),
        (["direction"], .stack, #"use "stack" for a row or a column; a text's direction follows its "language""#),
        (["direction", "dir"], .language, #"a text's direction follows its "language""#),
        (["textWrap", "wordWrap", "overflowWrap"], .lineLimit, #"a text wraps by itself, up to its "lineLimit""#),
        (["zIndex"], .transform, #"elements are drawn in order, so move it in "elements""#),
        (["visibility", "hidden"], .if, #"hide it with "if" or "unless""#),
        (["filter"], .blur, #"write each effect as a key, such as "blur" or "saturation""#),
        (
            ["borderColor", "borderWidth", "borderStyle", "strokeWidth", "strokeColor"], .border,
            #"write "border": {"color": …, "width": …}"#
        ),
        (sides(of: "padding"), .padding, #"write "padding": {"top": …, "right": …, "bottom": …, "left": …}"#),
        (["margin"] + sides(of: "margin"), .elements, #"use "padding" here or around it, or a stack's "gap""#),
        (["margin"] + sides(of: "margin"), .transform, #"use the "padding" or the "gap" of what holds it"#),
        (["fontStyle", "italic"], .textFont, #"name the style in "textFont", as in "Cabin Italic", or use <i>"#),
        (["bold"], .fontWeight, #"write "fontWeight": "bold""#),
        (["textDecoration", "underline"], .markup, #"use <u> or <s>, with "markup": true"#),
        (["textTransform"], .textFont, "use a filter, as in {{name | upper}}"),
        (["backgroundImage"], .elements, #"put an "image" first among the "elements""#),
        (["style", "each", "with"], .bleed, "put it on an element, such as a group that holds the others"),
        (
            ["if", "unless"], .bleed,
            "put it on the elements, or give the card tags and pick cards with \(OptionName.only)"
        ),
    ]

    func hint(forUnknown spelling: String) -> String {
        if let key = Key(spelled: spelling), contains(.transform), KeySet.transform.contains(key) {
            return "put it inside \"transform\""
        }

        let folded = spelling.folded
        func isAmong(_ words: [String]) -> Bool { words.contains { $0.folded == folded } }

        if let rewording = Self.rewordings.first(where: { isAmong($0.words) && contains($0.key) }) {
            return rewording.hint
        }
        if let key = Self.synonyms.filter({ isAmong($0.words) }).flatMap(\.keys).first(where: contains) {
            return "did you mean \(key.rawValue.quoted)?"
        }
        return spelling.suggestion(from: names)
    }

    private static func sides(of property: String) -> [String] {
        ["Top", "Right", "Bottom", "Left", "Horizontal", "Vertical"].map { property + $0 }
    }
}
