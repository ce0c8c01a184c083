import CardPressColors
import CardPressSupport

/// The value of each property for one element, with what it inherits, and with its variables filled in.
struct SVGStyle: Hashable {
    /// What becomes of a value as it was written.
    private enum Reading {
        case value(String)
        /// A browser passes it over too.
        case invalid
        /// A browser would draw it.
        case unread
    }

    /// librsvg's size for a text that gives none.
    private static let defaultFontSize = 12.0
    /// Each is larger than the last by `fontSizeRatio`, and the middle one is the page's size.
    private static let fontSizeSteps = ["xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large"]
    private static let fontSizeRatio = 1.2
    /// For one value, so that variables cannot multiply.
    private static let mostSubstitutions = 64
    private static let longestSubstitution = 1 << 16
    private static let decorationLines = ["underline", "overline", "line-through"]
    private static let paintWords: Set<String> = ["currentcolor", "context-fill", "context-stroke"]
    private static let colorsOfLibrsvg: Set<String> = ["rgb", "rgba", "hsl", "hsla"]
    private static let unitsOfLibrsvg: Set<String> = ["", "px", "%", "em", "ex", "in", "cm", "mm", "pt", "pc"]

    var inherited: [String: String] = [:]
    var own: [String: String] = [:]
    private(set) var fontSize = defaultFontSize
    private(set) var fontWeight = FontRequest.regularWeight
    /// By its property, each declaration that cannot be followed and has no other to fall back on.
    private(set) var unread: [String: String] = [:]
    private var variables: [String: String] = [:]

    /// What a root inherits.
    init() {}

    init(of element: SVGElement, in parent: SVGStyle) {
        self = parent.inheritance
        if let space = element["xml:space"] { inherited["white-space"] = space == "preserve" ? "pre" : "normal" }
        if let language = element["xml:lang"] ?? element["lang"] { inherited["xml:lang"] = language }
        for declaration in element.declarations where declaration.name.hasPrefix("--") {
            variables[declaration.name] = declaration.value
        }

        var settled: Set<String> = []
        for declaration in element.declarations {
            let name = declaration.name
            if name == StyleSheet.doubtfulRule { unread[name] = declaration.value }
            guard let property = SVGProperty.all[name] else { continue }
            switch reading(of: declaration.value, as: property) {
            case .value(let value):
                set(name, to: value, parent: parent)
                settled.insert(name)
            case .unread:
                if !settled.contains(name) { unread[name] = "\(name): \(declaration.value)" }
            case .invalid:
                break
            }
        }
    }

    /// As the ancestors of an element in the file leave it, wherever the element is used.
    init(inheritedBy element: SVGElement) {
        self = element.ancestors.reversed().reduce(SVGStyle()) { SVGStyle(of: $1, in: $0) }.inheritance
    }

    subscript(name: String) -> String? { own[name] ?? inherited[name] }

    /// What its children start from.
    var inheritance: SVGStyle {
        var style = self
        style.own = [:]
        style.unread = unread.filter { SVGProperty.all[$0.key].map { $0.reach != .own } ?? false }
        return style
    }

    var isVisible: Bool { !["hidden", "collapse"].contains(self["visibility"]) }
    var isTransparent: Bool { SVGLength(self["opacity"]).map { $0.number <= 0 } ?? false }
    var isVertical: Bool { ["tb", "vertical"].contains { self["writing-mode"]?.hasPrefix($0) == true } }
    var keepsSpaces: Bool { ["pre", "pre-wrap", "break-spaces"].contains(self["white-space"]) }

    /// The value of `fill` or `stroke`. In what a `<use>` shows, `context-fill` is that of the use.
    func paint(_ name: String) -> String {
        let value = self[name] ?? (name == "fill" ? "black" : "none")
        return value.hasPrefix("context-") ? self[value] ?? value : value
    }

    /// In a form that librsvg reads. Nil for anything but a colour.
    static func plainColor(_ text: String) -> String? {
        guard !text.hasPrefix("url"), case .value(let color) = color(text) else { return nil }
        return color
    }

    /// Nil for `none`.
    func given(_ name: String) -> String? {
        self[name].flatMap { $0 == "none" ? nil : $0 }
    }

    /// In user units. `whole` is what a percentage is of.
    func pixels(_ text: String?, of whole: Double) -> Double? {
        SVGLength(text)?.pixels(of: whole, fontSize: fontSize)
    }

    /// An attribute's lengths, in units that librsvg has. Nil if they are in others, or need a function worked out.
    func lengths(_ text: String) -> String? {
        var substitutions = 0
        return substituted(text, count: &substitutions).flatMap(Self.inKnownUnits)
    }

    private mutating func set(_ name: String, to value: String, parent: SVGStyle) {
        unread[name] = nil
        let isOwn = SVGProperty.all[name]?.reach == .own
        let isInherited =
            value == "inherit" || (value == "unset" && !isOwn) || (name == "color" && value == "currentcolor")
        let ownValue = value == "initial" || value == "unset" ? nil : value
        let value = isInherited ? parent[name] : ownValue

        switch name {
        case "marker":
            for marker in SVGProperty.markers {
                inherited[marker] = value
            }
        case "font":
            for (name, value) in Self.longhands(ofFont: value ?? "") {
                set(name, to: value, parent: parent)
            }
        case "text-decoration", "text-decoration-line":
            setDecoration(value ?? "", parent: parent)
        case "font-size":
            fontSize = value.flatMap { Self.fontSize($0, parent: parent.fontSize) } ?? parent.fontSize
            if let value, Self.inKnownUnits(value) == nil { unread[name] = "\(name): \(value)" }
        case "font-weight":
            fontWeight = value.flatMap { Self.fontWeight($0, parent: parent.fontWeight) } ?? parent.fontWeight
        default:
            if isOwn { own[name] = value } else { inherited[name] = value }
        }

        if case .lacking(let defaults) = SVGProperty.all[name]?.treatment, let value {
            let words = value.split { !$0.isLetter && !$0.isNumber }.map(String.init)
            if !defaults.isSuperset(of: words), SVGLength(value)?.number != 0 { unread[name] = "\(name): \(value)" }
        }
    }

    /// A span cannot take away the lines of the text around it.
    private mutating func setDecoration(_ value: String, parent: SVGStyle) {
        let name = "text-decoration"
        let words = Set(CSS.split(value[...], at: .space))
        let lines = Self.decorationLines.filter { words.contains($0) || parent[name]?.contains($0) == true }
        inherited[name] = lines.isEmpty ? nil : lines.joined(separator: " ")

        let isPlain = words.isSubset(of: Self.decorationLines + ["solid", "currentcolor", "auto"])
        if !isPlain, !words.isDisjoint(with: Self.decorationLines) { unread[name] = "\(name): \(value)" }
    }

    private func reading(of written: String, as property: SVGProperty) -> Reading {
        var substitutions = 0
        guard let cased = substituted(written, count: &substitutions)?.trimmed else { return .unread }
        // A function may hold an id or path data.
        let value = cased.utf8.contains(UInt8(ascii: "(")) ? cased : cased.lowercased()
        if ["inherit", "initial", "unset"].contains(value) { return .value(value) }

        switch property.value {
        case .color:
            return Self.color(value)
        case .numbers(let words):
            guard let known = Self.inKnownUnits(value) else { return .unread }
            return words.contains(known) || !SVGLength.list(known).isEmpty ? .value(known) : .invalid
        case .transform:
            return SVGTransform.isCSS(value) ? .value(value) : .invalid
        case .names:
            return cased.isEmpty ? .invalid : .value(cased)
        case .words(let words) where !words.contains(String(value.prefix { $0 != " " })):
            return .invalid
        case .words, .other:
            if case .passed = property.treatment {
                // Nothing that librsvg is given may hold an address, or a declaration of its own.
                let isPlain = value.utf8.allSatisfy { $0.isASCIILetter || $0.isASCIIDigit || " -+.%".utf8.contains($0) }
                guard isPlain else { return .invalid }
            }
            return value.isEmpty ? .invalid : .value(value)
        }
    }

    /// With each `var()` and `light-dark()` replaced. Nil if a variable is not set and has no fallback.
    private func substituted(_ value: String, count: inout Int) -> String? {
        var result = ""
        var end = value.startIndex
        for function in CSS.functions(in: value) where !value[function.range].hasPrefix("url") {
            count += 1
            guard count <= Self.mostSubstitutions else { return nil }
            let first = CSS.split(function.arguments, at: .comma).first ?? ""

            let replacement: String?
            switch function.name {
            case "var":
                let fallback = function.arguments.firstIndex(of: ",").map { function.arguments[$0...].dropFirst() }
                replacement =
                    variables[first].flatMap { substituted($0, count: &count) }
                    ?? fallback.flatMap { substituted($0.trimmed, count: &count) }
            case "url":
                replacement = "url(\(function.arguments))"
            case "light-dark":
                replacement = substituted(first, count: &count)
            default:
                let opening = value[function.range].prefix { $0 != "(" }
                replacement = substituted(String(function.arguments), count: &count).map { "\(opening)(\($0))" }
            }
            guard let replacement, replacement.utf8.count <= Self.longestSubstitution else { return nil }
            result += value[end..<function.range.lowerBound] + replacement
            end = function.range.upperBound
        }
        return result + value[end...]
    }

    /// A paint's `url()` is kept as it is, with its fallback read.
    private static func color(_ value: String) -> Reading {
        let function = CSS.functions(in: value).first
        if let function, function.name == "url" {
            let fallback = value[function.range.upperBound...].trimmed
            let hasAddress = CSS.functions(in: fallback).contains { $0.name == "url" }
            guard !hasAddress, case .value(let color) = color(fallback) else {
                return .value(String(value[function.range]))
            }
            return .value(value[function.range] + " " + color)
        }
        if let function, function.name == "icc-color" { return color(value[..<function.range.lowerBound].trimmed) }

        let lower = value.lowercased()
        if paintWords.contains(lower) || lower == "none" { return .value(lower) }
        let isOldSyntax = function.map { colorsOfLibrsvg.contains($0.name) && $0.arguments.contains(",") } ?? true
        guard let color = try? CSSColor(parsing: lower) else {
            return isOldSyntax && function?.arguments.contains("(") != true ? .invalid : .unread
        }
        let channels = [color.red, color.green, color.blue].map { "\($0 * 255)" }.joined(separator: ",")
        return .value(isOldSyntax ? lower : "rgba(\(channels),\(color.alpha))")
    }

    /// Words are left as they are.
    private static func inKnownUnits(_ value: String) -> String? {
        guard CSS.functions(in: value).isEmpty else { return nil }
        let lengths = SVGLength.list(value)
        guard !lengths.allSatisfy({ unitsOfLibrsvg.contains($0.unit) }) else { return value }
        let pixels = lengths.compactMap { $0.pixels(of: nil) }
        return pixels.count == lengths.count ? pixels.map { "\($0)" }.joined(separator: " ") : nil
    }

    private static func fontSize(_ value: String, parent: Double) -> Double? {
        if let step = fontSizeSteps.firstIndex(of: value) {
            let smallest = SVGLength.pageFontSize / (fontSizeRatio * fontSizeRatio * fontSizeRatio)
            return repeatElement(fontSizeRatio, count: step).reduce(smallest, *)
        }
        if value == "larger" { return parent * fontSizeRatio }
        if value == "smaller" { return parent / fontSizeRatio }
        return SVGLength(value)?.pixels(of: parent, fontSize: parent).flatMap { $0 >= 0 && $0.isFinite ? $0 : nil }
    }

    /// The relative weights are those of CSS Fonts 4, section 2.2.1.
    private static func fontWeight(_ value: String, parent: Int) -> Int? {
        switch (value.lowercased(), parent) {
        case ("lighter", ..<550): 100
        case ("normal", _), ("bolder", ..<350), ("lighter", ..<750): FontRequest.regularWeight
        case ("bold", _), ("bolder", ..<550), ("lighter", _): 700
        case ("bolder", _): 900
        default: Double(decimal: value).map { Int($0, within: 1...1000) }
        }
    }

    /// The families follow the size, as in `italic 700 12px/1.2 Inter, serif`. A weight is a number with no unit.
    private static func longhands(ofFont font: String) -> [(String, String)] {
        let words = CSS.split(font[...], at: .space)
        let sizes = words.map { String($0.prefix { $0 != "/" }) }
        guard let size = sizes.firstIndex(where: { fontSizeSteps.contains($0) || SVGLength($0)?.unit.isEmpty == false })
        else { return [] }

        let styles = words[..<size]
        let families = words[(size + 1)...].drop { $0.hasPrefix("/") || SVGLength($0) != nil }
        return [
            ("font-style", styles.first { $0 == "italic" || $0 == "oblique" } ?? "normal"),
            ("font-variant", styles.first { $0 == "small-caps" } ?? "normal"),
            ("font-weight", styles.last { $0 != "normal" && fontWeight($0, parent: 0) != nil } ?? "normal"),
            ("font-size", sizes[size]),
            ("font-family", families.joined(separator: " ")),
        ]
    }
}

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
