import CardPressSupport

/// What is known of a CSS property that bears on a drawing. Any other is passed over.
struct SVGProperty {
    enum Value {
        case color
        /// Numbers or lengths, or else one of these words.
        case numbers(words: Set<String> = [])
        case transform
        /// It starts with one of these.
        case words(Set<String>)
        /// Its letter case is kept.
        case names
        case other
    }

    enum Treatment {
        /// It is passed on to librsvg.
        case passed
        /// The writer acts on it.
        case rewritten
        /// librsvg lacks it, so its value must be zero or made of these words, which change nothing.
        case lacking(defaults: Set<String>)
    }

    enum Reach {
        /// It is not inherited.
        case own
        case inherited
        /// It is inherited, and bears on text alone.
        case text
    }

    let reach: Reach
    let value: Value
    let treatment: Treatment
    /// Whether an attribute may set it.
    let isAttribute: Bool

    static let geometry: Set<String> = ["x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d"]
    static let markers = ["marker-start", "marker-mid", "marker-end"]

    static let all: [String: SVGProperty] = {
        var all: [String: SVGProperty] = [:]
        func add(_ names: String, _ reach: Reach, _ value: Value, _ treatment: Treatment, isAttribute: Bool = true) {
            for name in names.split(separator: " ") {
                all[String(name)] = Self(reach: reach, value: value, treatment: treatment, isAttribute: isAttribute)
            }
        }
        let numbers = Value.numbers()
        func words(_ list: String) -> Value { .words(Set(list.split(separator: " ").map(String.init))) }
        let lacking = Treatment.lacking(defaults: ["none", "normal", "auto"])

        add("color fill stroke", .inherited, .color, .passed)
        add("fill-opacity stroke-opacity", .inherited, numbers, .passed)
        add("stroke-width stroke-miterlimit stroke-dashoffset", .inherited, numbers, .passed)
        add("stroke-dasharray", .inherited, .numbers(words: ["none"]), .passed)
        add("fill-rule clip-rule", .inherited, words("nonzero evenodd"), .passed)
        add("stroke-linecap", .inherited, words("butt round square"), .passed)
        add("stroke-linejoin", .inherited, words("miter round bevel"), .passed)
        add("visibility", .inherited, words("visible hidden collapse"), .passed)
        add("paint-order", .inherited, words("normal fill stroke markers"), .passed)
        add("shape-rendering image-rendering color-interpolation-filters", .inherited, .other, .passed)
        add(markers.joined(separator: " "), .inherited, .other, .rewritten)
        add("marker", .inherited, .other, .rewritten, isAttribute: false)

        add("font-family", .text, .names, .rewritten)
        add("font", .text, .names, .rewritten, isAttribute: false)
        add("font-style", .text, words("normal italic oblique"), .rewritten)
        add("font-size font-weight dominant-baseline", .text, .other, .rewritten)
        add("white-space text-transform", .text, .other, .rewritten, isAttribute: false)
        add("text-anchor", .text, words("start middle end"), .passed)
        add("font-stretch font-variant text-rendering", .text, .other, .passed)
        add("text-decoration", .text, .other, .rewritten)
        add("text-decoration-line", .text, .other, .rewritten, isAttribute: false)
        add("direction writing-mode", .text, .other, .passed)
        add("text-orientation", .text, .other, .passed, isAttribute: false)
        add("letter-spacing", .text, .numbers(words: ["normal"]), .passed)
        add("word-spacing font-size-adjust", .text, .other, lacking)
        add("text-shadow font-variant-caps", .text, .other, lacking, isAttribute: false)
        let usualFeatures: Set<String> = ["normal", "kern", "liga", "clig", "calt", "ccmp", "locl", "mark", "on", "1"]
        add("font-feature-settings", .text, .other, .lacking(defaults: usualFeatures), isAttribute: false)
        add("font-variant-numeric font-variant-position", .text, .other, lacking, isAttribute: false)

        add("stop-color flood-color lighting-color", .own, .color, .passed)
        add("opacity stop-opacity flood-opacity", .own, numbers, .passed)
        add("overflow enable-background unicode-bidi baseline-shift mask-type", .own, .other, .passed)
        add("mix-blend-mode isolation", .own, .other, .passed, isAttribute: false)
        add("display filter mask clip-path vector-effect alignment-baseline transform-origin", .own, .other, .rewritten)
        add("transform", .own, .transform, .rewritten, isAttribute: false)
        add("transform-box translate rotate scale", .own, .other, .rewritten, isAttribute: false)
        add("background background-image inline-size shape-inside", .own, .other, .rewritten, isAttribute: false)
        add("background-color", .own, .color, .rewritten, isAttribute: false)
        add("backdrop-filter border border-radius", .own, .other, .rewritten, isAttribute: false)
        add(geometry.joined(separator: " "), .own, .other, .rewritten, isAttribute: false)
        add("clip", .own, .other, .lacking(defaults: ["none", "auto", "rect"]))
        add("mask-image offset-path", .own, .other, lacking, isAttribute: false)
        return all
    }()

    static func declarations(among attributes: [String: String]) -> [CSS.Declaration] {
        attributes.compactMap { name, value in
            all[name]?.isAttribute == true ? CSS.Declaration(name: name, value: value.trimmed) : nil
        }
    }

    /// Those of known properties and of variables.
    static func declarations(in block: Substring) -> [CSS.Declaration] {
        CSS.declarations(in: block).filter { all[$0.name] != nil || $0.name.hasPrefix("--") }
    }
}
