import CardPressSupport

/// What to say of a key that an object cannot have. People bring keys from CSS, and from other tools.
extension KeySet {
    /// For what is said in another way here. Each holds for an object that can have that key.
    private static let rewordings: [(words: [String], key: String, hint: String)] = [
        (["width", "height"], "transform", #"write "transform": {"size": [width, height]}"#),
        (["width", "height"], "bleed", #"write "size": [width, height]"#),
        (["maxWidth", "maxHeight"], "maxSize", #"write "maxSize": [width, height], where either may be "auto""#),
        (["minWidth", "minHeight"], "minSize", #"write "minSize": [width, height], where either may be "auto""#),
        (["top", "right", "bottom", "left", "x", "y"], "transform", #"write "transform": {"position": [x, y]}"#),
        (["rotate"], "transform", #"write "transform": {"rotation": degrees}"#),
        (["wordWrap", "overflowWrap"], "lineLimit", #"a text wraps by itself, up to its "lineLimit""#),
        (["zIndex"], "transform", #"elements are drawn in order, so move it in "elements""#),
        (["visibility", "hidden"], "if", #"hide it with "if" or "unless""#),
        (["filter"], "blur", #"write each effect as a key, such as "blur" or "saturation""#),
        (
            ["borderColor", "borderWidth", "borderStyle", "strokeWidth", "strokeColor"], "border",
            #"write "border": {"color": …, "width": …}"#
        ),
        (sides(of: "padding"), "padding", #"write "padding": {"top": …, "right": …, "bottom": …, "left": …}"#),
        (["margin"] + sides(of: "margin"), "elements", #"use "padding" here or around it, or a stack's "gap""#),
        (["margin"] + sides(of: "margin"), "transform", #"use the "padding" or the "gap" of what holds it"#),
        (["fontStyle", "italic"], "textFont", #"name the style in "textFont", as in "Cabin Italic", or use <i>"#),
        (["bold"], "fontWeight", #"write "fontWeight": "bold""#),
        (["textDecoration", "underline"], "markup", #"use <u> or <s>, with "markup": true"#),
        (["textTransform"], "textFont", "use a filter, as in {{name | upper}}"),
        (["backgroundImage"], "elements", #"put an "image" first among the "elements""#),
        (["style", "each", "with"], "bleed", "put it on an element, such as a group that holds the others"),
        (
            ["if", "unless"], "bleed",
            "put it on the elements, or give the card tags and pick cards with \(OptionName.only)"
        ),
    ]

    func hint(forUnknown spelling: String) -> String {
        if contains(Element.keys.transform), KeySet.transform.key(spelled: spelling) != nil {
            return "put it inside \"transform\""
        }

        let folded = spelling.folded
        func isAmong(_ words: [String]) -> Bool { words.contains { $0.folded == folded } }

        if let rewording = Self.rewordings.first(where: { isAmong($0.words) && key(spelled: $0.key) != nil }) {
            return rewording.hint
        }
        if let key = all.first(where: { isAmong($0.synonyms) }) { return "did you mean \(key.name.quoted)?" }
        return spelling.suggestion(from: all.map(\.name))
    }

    private static func sides(of property: String) -> [String] {
        ["Top", "Right", "Bottom", "Left", "Horizontal", "Vertical"].map { property + $0 }
    }
}
