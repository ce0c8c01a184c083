import CardPressGeometry
import CardPressSupport

/// Texts. Each span names the very font that it is to be set in.
extension SVGWriter {
    private static let spans: Set<String> = ["tspan", "a", "altGlyph", "tref", "textPath"]
    /// The minor version of the first librsvg that is known to draw small capitals.
    private static let smallCapsVersion = 60
    /// By the per cent of the normal width that each stands for.
    private static let stretches = [
        50: "ultra-condensed", 63: "extra-condensed", 75: "condensed", 87: "semi-condensed", 113: "semi-expanded",
        125: "expanded", 150: "extra-expanded", 200: "ultra-expanded",
    ]

    func writeText(_ element: SVGElement, tag: SVGTag, in context: Context) throws -> Written {
        var positions = GlyphPositions(for: element)
        var written = try writeSpan(element, tag: tag, in: context, parentDrop: 0, positions: &positions)

        // Inkscape also writes each line of a wrapped text with its place.
        let hasLines = element.children.contains { $0["y"] != nil }
        for name in ["inline-size", "shape-inside"] where written.shows && !hasLines {
            guard let value = context.style.given(name), value != "auto", SVGLength(value)?.number != 0 else {
                continue
            }
            written.omit(.textFeature("\(name): \(value)"))
        }
        hasPainted = hasPainted || written.shows
        // Its size has been judged for this place alone.
        written.isBound = true
        return written
    }

    /// `parentDrop` is how far the span around it has been moved down to its baseline.
    private func writeSpan(
        _ element: SVGElement, tag: SVGTag, in context: Context, parentDrop: Double, positions: inout GlyphPositions
    ) throws -> Written {
        var tag = tag
        let style = context.style
        var look = try paint(&tag, in: context, bounds: { nil })
        let font = output.fonts.choices[FontRequest(style)]
        setFont(font, of: &tag, style: style, isSpaceKept: positions.isListed || style.keepsSpaces)
        if look.shows { try noteLacks(of: style, in: &look) }
        if !style.isVisible { look.hide() }

        var drop = parentDrop
        let isShifted = element.name != "text" && style["baseline-shift"].map { $0 != "baseline" } ?? false
        if let font, !isShifted { drop = Self.drop(toBaselineOf: style, font: font) }
        if drop != parentDrop { tag.style["baseline-shift"] = "\(parentDrop - drop)" }

        if element.name == "textPath" { tag.style["display"] = "none" }

        var written = Written()
        let shownSize = style.fontSize * max(1, (output.map * context.map).scale.max())
        if !(shownSize <= SVGLimit.fontSize) { written.cost.effectTime = .infinity }
        for name in GlyphPositions.names {
            guard let value = tag.attributes[name] else { continue }
            tag.attributes[name] = style.lengths(value)
            if tag.attributes[name] == nil { written.omit(.textFeature("\(name): \(value)")) }
        }
        positions.enter(&tag)
        defer { positions.leave() }

        let referred = element.name == "tref" ? context.tree.element(at: element["href"]) : nil
        try emit(tag) {
            for piece in referred.map({ [.text($0.text)] }) ?? element.content {
                switch piece {
                case .text(let text):
                    if writeRun(text, isSeen: look.shows, in: context, positions: &positions) { written.add(look) }
                case .element(let child) where Self.spans.contains(child.name) && meetsConditions(child):
                    written.add(try writeChild(child, in: context, parentDrop: drop, positions: &positions))
                case .element:
                    break
                }
            }
        }
        if written.shows { noteLacks(ofPlacing: element, style: style, in: &written) }
        return written
    }

    private func writeChild(_ child: SVGElement, in outer: Context, parentDrop: Double, positions: inout GlyphPositions)
        throws -> Written
    {
        var context = outer.styled(for: child)
        guard context.style["display"] != "none" else { return Written() }
        // librsvg gives a span no layer of its own.
        for name in ["fill-opacity", "stroke-opacity"] {
            guard let opacity = SVGLength(context.style["opacity"])?.fraction else { break }
            context.style.inherited[name] = "\((SVGLength(context.style[name])?.fraction ?? 1) * opacity)"
        }
        context.style.own["opacity"] = nil

        let tag = SVGTag("tspan", copying: child.attributes, style: context.style)
        return try entering(child) {
            try writeSpan(child, tag: tag, in: context, parentDrop: parentDrop, positions: &positions)
        }
    }

    /// Returns whether it has more than white space.
    private func writeRun(_ written: String, isSeen: Bool, in context: Context, positions: inout GlyphPositions) -> Bool
    {
        var text = String(written.map { $0.isNewline ? " " : $0 })
        switch context.style["text-transform"] {
        case "uppercase": text = text.uppercased(language: language)
        case "lowercase": text = text.lowercased(language: language)
        default: break
        }
        emit(positions.markup(of: text, keepsSpaces: context.style.keepsSpaces))

        let characters = text.unicodeScalars.filter { !$0.properties.isWhitespace }
        notes.lettering[FontRequest(context.style), default: []].formUnion(
            isSeen && context.isSeen ? characters : .init())
        return !characters.isEmpty
    }

    private func setFont(_ font: SVGFonts.Choice?, of tag: inout SVGTag, style: SVGStyle, isSpaceKept: Bool) {
        tag.attributes["xml:space"] = isSpaceKept ? "preserve" : "default"
        // Pango would otherwise take the language from the locale.
        tag.attributes["xml:lang"] = style["xml:lang"] ?? (language.isEmpty ? "en" : language)
        tag.style["text-decoration"] = style["text-decoration"]
        guard let font else { return }
        tag.style["font-family"] = "\"\(font.family.filter { $0 != "\"" && $0 != "\\" })\""
        tag.style["font-weight"] = "\(font.weight)"
        tag.style["font-style"] = font.isItalic ? "italic" : "normal"
        if let stretch = Self.stretches[font.width] { tag.style["font-stretch"] = stretch }
    }

    private func noteLacks(of style: SVGStyle, in written: inout Written) throws {
        noteUnread(.text, of: style, in: &written)
        if style["text-transform"] == "capitalize" { written.omit(.textFeature("text-transform: capitalize")) }
        if style["font-variant"] == "small-caps", try Librsvg.loaded().minorVersion < Self.smallCapsVersion {
            written.omit(.textFeature("font-variant: small-caps"))
        }
    }

    private func noteLacks(ofPlacing element: SVGElement, style: SVGStyle, in written: inout Written) {
        if let spacing = style.unread["word-spacing"], element.text.contains(where: \.isWhitespace) {
            written.omit(.textFeature(spacing))
        }
        if style.isVertical, style["text-orientation"] == "upright", element.text.utf8.contains(where: \.isASCIIGraphic)
        {
            written.omit(.textFeature("text-orientation: upright"))
        }
        if element.name == "textPath" { written.omit(.textFeature("<textPath>")) }
        if element["textLength"] != nil { written.omit(.textFeature("textLength")) }
        if SVGLength.numbers(in: element["rotate"]).contains(where: { $0 != 0 }) {
            written.omit(.textFeature("rotate on its letters"))
        }
    }

    /// How far a text moves down for the baseline that it names to lie where the alphabetic one did. The shares of the
    /// ascent are those that browsers take for a font with no table of baselines.
    private static func drop(toBaselineOf style: SVGStyle, font: SVGFonts.Choice) -> Double {
        let aligned = style["alignment-baseline"].flatMap { $0 == "auto" || $0 == "baseline" ? nil : $0 }
        guard !style.isVertical else { return 0 }
        let share: Double =
            switch aligned ?? style["dominant-baseline"] {
            case "central": (font.ascent - font.descent) / 2
            case "middle": font.xHeight / 2
            case "hanging": font.ascent * 0.8
            case "mathematical": font.ascent / 2
            case "text-before-edge", "before-edge", "text-top": font.ascent
            case "text-after-edge", "after-edge", "text-bottom", "ideographic": -font.descent
            default: 0
            }
        return share * style.fontSize
    }
}

/// Deals the lists in `x`, `y`, `dx` and `dy` out to the characters of one text. librsvg reads only a list's first
/// value, so each character that has one becomes a span.
private struct GlyphPositions {
    static let names = ["x", "y", "dx", "dy"]

    /// Whether the text has any list. If it has, its white space is collapsed here, since that takes no position.
    let isListed: Bool
    /// What is left of the lists of each open span, with the innermost last.
    private var open: [[String: ArraySlice<SVGLength>]] = []
    private var isAfterSpace = true

    init(for text: SVGElement) {
        isListed = text.contains { span in Self.names.contains { SVGLength.list(span[$0] ?? "").count > 1 } }
    }

    mutating func enter(_ tag: inout SVGTag) {
        var lists: [String: ArraySlice<SVGLength>] = [:]
        for name in Self.names where isListed {
            lists[name] = SVGLength.list(tag.attributes.removeValue(forKey: name) ?? "")[...]
        }
        open.append(lists)
    }

    mutating func leave() {
        open.removeLast()
    }

    mutating func markup(of text: String, keepsSpaces: Bool) -> String {
        guard isListed else { return text.markupEscaped }
        var markup = ""
        for character in text {
            let isSpace = character == " " || character == "\t"
            if isSpace, isAfterSpace, !keepsSpaces { continue }
            isAfterSpace = isSpace

            var span = SVGTag("tspan")
            for level in open.indices {
                for name in Self.names {
                    guard let length = open[level][name]?.first else { continue }
                    span.attributes[name] = "\(length.number)\(length.unit)"
                    open[level][name] = open[level][name]?.dropFirst(character.unicodeScalars.count)
                }
            }
            let letter = String(character).markupEscaped
            markup += span.attributes.isEmpty ? letter : span.markup + letter + "</tspan>"
        }
        return markup
    }
}
