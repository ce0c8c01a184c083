import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// Lays out a text. It is shaped once; measuring only breaks lines and finds the size that fits.
struct TextLayout: ContentLayout {
    /// For a text with no `fontSize` whose box is to follow it.
    private static let autoFontSize = Length.points(12)
    /// In font sizes, the least that a text narrows to by being cut. A letter and the ellipsis fit in it.
    private static let narrowestCut = 2.0
    private static let largerThanBox = Failure(
        .overflow, "even at its smallest size the text is larger than its box",
        hint: "enlarge the box or lower minFontSize")

    private static let blocked = Failure(
        .overflow, #"what it is to "avoid" leaves no room for even one line"#,
        hint: "move that element, enlarge the box, or lower avoidGap")
    private static let unlikeFirstPart = Failure(
        .invalidTemplate, "the text that continues has other words on its later parts",
        hint: "show {{@part}} and {{@parts}} in a text of their own")

    private let element: Element
    private let overflow: TextOverflow
    private let id: ElementID
    private let border: Border?
    private let context: LayoutContext
    /// Its size is still to be set.
    private let rules: TextBox
    /// What it is measured at, before any stack shrinks it.
    private let fullFontSize: Double
    private let padding: Insets
    private let prepared: PreparedText
    /// Set if it continues over several cards.
    private let part: TextPart?

    init(
        _ text: ResolvedText,
        of owner: ResolvedElement,
        hasAutoSize: Bool,
        context: LayoutContext,
        diagnostics: inout [Diagnostic]
    ) throws {
        element = owner.keys
        overflow = text.overflow
        id = owner.id
        border = element.border
        self.context = context
        padding = context.units.insets(element.padding)

        var rules = TextBox(rulesOf: element, units: context.units)
        fullFontSize = rules.fontSize ?? context.units.distance(Self.autoFontSize)
        if hasAutoSize || overflow == .continue { rules.fontSize = fullFontSize }
        if overflow == .continue, !element.values.has(TextStyle.keys.minFontSize) { rules.minFontSize = fullFontSize }
        rules.obstacles = context.obstacles.measured.of(id, padding: padding)
        self.rules = rules

        part = overflow == .continue ? context.textPart : nil
        prepared = try part?.text ?? PreparedText(text, of: owner, rules: rules, context: context)
        guard part == nil || prepared.words == element.text else { throw Self.unlikeFirstPart }
        diagnostics += prepared.diagnostics
        if border?.dash.isEmpty == false {
            let idle = Failure(
                .ignoredKey, "the outline of letters is never dashed", hint: "to dash the box, put the text in a group")
            diagnostics.append(source.diagnostic(.warning, idle, key: Element.keys.border))
        }
    }

    private var source: ElementSource { context.face[id] }
    private var shaped: ShapedText { prepared.shaped }

    var hasText: Bool { true }
    var wraps: Bool { true }
    var paddingSize: Point { padding.size }

    func naturalWidth(height: Double?, textScale: Double) -> Double {
        shaped.greatestWidth(lineLimit: rules.lineLimit) * fontSize(at: textScale) + padding.size.x
    }

    /// A text is cut only at its smallest size.
    func leastWidth(textScale: Double) -> Double {
        overflow == .ellipsis && textScale == 0
            ? cutWidth() : prepared.narrowest() * fontSize(at: textScale) + padding.size.x
    }

    /// A text that must shrink to its width keeps the height of its full size, so that it moves nothing else.
    /// A part of a longer text takes all the room that there is.
    func naturalHeight(width: Double, textScale: Double) -> Double {
        guard part == nil || rules.lineLimit < .max else { return context.units.whole.max() }
        return height(width: width, textScale: textScale, lineLimit: rules.lineLimit)
    }

    func leastHeight(width: Double) -> Double {
        overflow == .ellipsis || overflow == .continue
            ? cutHeight(width: width) : naturalHeight(width: width, textScale: 0)
    }

    func cutWidth() -> Double {
        min(prepared.narrowest(), Self.narrowestCut) * fontSize(at: 0) + padding.size.x
    }

    func cutHeight(width: Double) -> Double {
        height(width: width, textScale: 0, lineLimit: 1)
    }

    func baseline(in allocation: Allocation) -> Double? {
        (try? shaped.fit(in: box(in: allocation))).flatMap(shaped.firstBaseline).map { $0 + padding.low.y }
    }

    func place(in allocation: Allocation, diagnostics: inout [Diagnostic]) throws -> PlacedContent {
        guard let fitted = try lines(in: allocation) else { return PlacedContent() }
        guard !fitted.isBlocked else { throw Self.blocked }
        let block = try shaped.place(fitted)
        diagnostics += warnings(of: block).map { source.diagnostic(.warning, $0) }

        let paint = ScenePaint(element.textColor, over: block.bounds)
        let text = SceneText(
            lines: try block.lines.map { try line(of: $0, paint: paint) },
            paint: paint,
            stroke: stroke(over: block.bounds))
        let shift = Affine(translation: padding.centre)
        var summary = PlacedElement.Text(
            words: part == nil ? element.text : shaped.words(of: fitted),
            fontSize: block.lines.isEmpty ? 0 : block.fontSize,
            lines: shaped.lineTexts(of: fitted),
            lineCount: block.lines.count,
            fonts: block.fonts.isEmpty ? [shaped.entry] : block.fonts,
            isCut: block.isCut,
            bounds: block.lines.isEmpty ? Rect(centred: .zero) : block.bounds.mapped(by: shift),
            ink: { block.ink.map { shift($0) } },
            overflow: overflow)
        summary.installedPatterns = prepared.styling.text.hyphenator?.installedName

        var content = PlacedContent(text: summary)
        if block.overflows {
            let warning = source.diagnostic(.warning, Self.largerThanBox)
            diagnostics.append(warning)
            content.spills = [Spill(of: summary, from: id, cause: Self.largerThanBox, warning: warning)]
        }

        // A text's border follows its letters, and not its panel.
        let panel = try PanelLayout(of: element, border: nil, units: context.units).nodes(in: allocation.size)
        content.nodes = panel + [Self.node(of: text, shiftedBy: shift)]
        return content
    }

    private static func node(of text: SceneText, shiftedBy shift: Affine) -> SceneNode {
        guard shift != Affine() else { return .text(text) }
        var shifted = SceneGroup(children: [.text(text)])
        shifted.transform = shift
        return .group(shifted)
    }

    private func fontSize(at textScale: Double) -> Double {
        max(min(rules.minFontSize, fullFontSize), fullFontSize * textScale)
    }

    private func height(width: Double, textScale: Double, lineLimit: Int) -> Double {
        var box = rules
        box.size = padding.inside(Point(width, .infinity))
        box.fontSize = fontSize(at: textScale)
        box.lineLimit = lineLimit
        // Placing reports a damaged font.
        let relativeHeight = (try? shaped.fit(in: box).relativeHeight) ?? 0
        return relativeHeight * fontSize(at: textScale) + padding.size.y
    }

    /// Nil while only its box is wanted.
    private func lines(in allocation: Allocation) throws -> FittedText? {
        var box = box(in: allocation)
        box.obstacles = context.obstacles.placed.of(id, padding: padding).filter {
            !$0.clipped(to: Rect(high: box.size)).isEmpty
        }
        let whole = part == nil ? try shaped.fit(in: box) : nil
        if overflow == .continue {
            let fits = whole.map { !$0.isCut && !$0.overflows } ?? false
            context.continuingText = ContinuingText(id: id, fits: fits, text: prepared, box: box)
        }
        return whole ?? part?.lines
    }

    private func box(in allocation: Allocation) -> TextBox {
        var box = rules
        box.size = padding.inside(allocation.size)
        // A text with no size of its own takes the largest that fits, whatever a stack does to the others.
        if box.fontSize != nil { box.fontSize = fontSize(at: allocation.textScale) }
        return box
    }

    /// `paint` is the text's own.
    private func line(of items: [TextBlock.Item], paint: ScenePaint) throws -> SceneText.Line {
        var line = SceneText.Line()
        for item in items {
            let span = prepared.styling.spans[item.style]
            switch item.kind {
            case .glyphs(let run):
                line.marks.append(SceneText.Mark(.glyphs(run), color: span.color))
                line.pictures += try bitmaps(in: run)
            case .rule(let rect):
                line.marks.append(SceneText.Mark(.rule(rect), color: span.color))
            case .picture(let rect):
                guard let image = span.image else { continue }
                let picture = SceneNode.image(SceneImage(image, filling: rect))
                let letters = span.color.map { ScenePaint(.color($0), over: rect) } ?? paint
                line.pictures.append(span.icon?.coloring(picture, in: rect, among: letters) ?? picture)
            }
        }
        return line
    }

    /// Some emoji are pictures inside their font.
    private func bitmaps(in run: GlyphRun) throws -> [SceneNode] {
        var nodes: [SceneNode] = []
        for glyph in run.glyphs {
            for case .bitmap(let bytes, let digest, let rect) in glyph.art {
                let image = try context.assets.glyphImage(bytes, digest: digest)
                var group = SceneGroup(children: [.image(SceneImage(image, filling: rect))])
                group.transform = run.transform(of: glyph)
                nodes.append(.group(group))
            }
        }
        return nodes
    }

    private func stroke(over bounds: Rect) -> SceneText.Stroke? {
        guard let border else { return nil }
        let width = context.units.distance(border.width)
        return width > 0 ? SceneText.Stroke(radius: width, paint: ScenePaint(border.color, over: bounds)) : nil
    }

    private func warnings(of block: TextBlock) -> [Failure] {
        var warnings: [Failure] = []
        if block.isCut, overflow != .ellipsis {
            let room = block.lines.count == rules.lineLimit ? "raise lineLimit, widen the box" : "enlarge the box"
            let hint =
                overflow == .continue
                ? "a text continues only from the front of a card, and only if that is drawn as a deck"
                : #"\#(room), shorten the text, lower minFontSize, or set "overflow": "ellipsis""#
            let cause = "\(element.text.quoted) does not fit and is cut"
            warnings.append(
                overflow != .warn ? Failure(lack: .textCut, cause, hint: hint) : Failure(.textCut, cause, hint: hint))
        }
        if !block.missing.isEmpty {
            warnings.append(
                Failure(
                    lack: .missingGlyph, "no font has " + block.missing.map(Self.withCodePoint).joined(separator: ", "),
                    hint: #"add one that does, with \#(OptionName.fonts) or the card's "fonts""#))
        }
        for font in shaped.blankFonts {
            warnings.append(
                Failure(
                    .invalidFont,
                    "the font \(font.names.family) has glyphs in a format that cannot be drawn, so it is passed over for them",
                    hint: "use a version with outlines, PNG bitmaps or COLR version 0 layers"))
        }
        return warnings
    }

    /// As in `"直" (U+76F4)`.
    private static func withCodePoint(_ character: String) -> String {
        let value = character.unicodeScalars.first?.value ?? 0
        return "\(character.quoted) (U+\(String(value, radix: 16, uppercase: true).padded(to: 4)))"
    }
}

extension TextBox {
    /// Widths are divided by the size, so it cannot be 0.
    private static let smallestFontSize = 0.01

    /// An element's rules in card units, in a box of no size.
    init(rulesOf element: Element, units: Units) {
        self.init(size: .zero)
        fontSize = element.fontSize.map { max(Self.smallestFontSize, units.distance($0)) }
        minFontSize = max(Self.smallestFontSize, units.distance(element.minFontSize))
        lineLimit = element.lineLimit ?? .max
        lineHeight = element.lineHeight
        paragraphSpacing = element.paragraphSpacing
        alignment = element.alignment
        verticalAlignment = element.verticalAlignment
        wrap = element.textWrap
    }
}

extension Icon {
    /// Its picture in its colours. `frame` is the picture's, and `letters` is the paint of the text at that place.
    fileprivate func coloring(_ picture: SceneNode, in frame: Rect, among letters: ScenePaint) -> SceneNode {
        guard self.tint != nil || self.duotone != nil else { return picture }
        var group = SceneGroup(children: [picture])
        group.tint =
            switch self.tint {
            case .text: letters
            case .own(let paint): ScenePaint(paint, over: frame)
            case nil: nil
            }
        group.duotone = self.duotone.map { duotone in
            Duotone(dark: duotone.dark.color(among: letters.paint), light: duotone.light.color(among: letters.paint))
        }
        return .group(group)
    }
}

extension Icon.Tone<Color> {
    /// A tone is one colour, so of a gradient it is the first.
    fileprivate func color(among letters: Paint) -> Color {
        switch (self, letters) {
        case (.own(let color), _), (.text, .color(let color)): color
        case (.text, .gradient(let gradient)): gradient.colors.first ?? .black
        }
    }
}
