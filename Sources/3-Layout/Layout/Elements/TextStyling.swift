import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// All that a text's box does not change.
final class PreparedText: Sendable {
    /// As they were written, markup included.
    let words: String
    let styling: TextStyling
    let shaped: ShapedText
    /// The least width that it can wrap in. It is in font sizes, so it holds at every scale.
    let narrowest: Lazy<Double>
    let diagnostics: [Diagnostic]

    init(_ text: ResolvedText, of element: ResolvedElement, rules: TextBox, context: LayoutContext) throws {
        var diagnostics = text.warnings.map { element.source.diagnostic(.warning, $0) }
        let isSingleLine = rules.lineLimit == 1 && text.overflow != .continue
        words = element.keys.text
        styling = try TextStyling(
            text, of: element, rules: rules, isSingleLine: isSingleLine, context: context, diagnostics: &diagnostics)
        shaped = try ShapedText(styling.text, fonts: context.assets.fonts, isSingleLine: isSingleLine)
        narrowest = Lazy { [shaped] in shaped.leastWidth(lineLimit: rules.lineLimit) }
        self.diagnostics = diagnostics + shaped.optionWarnings(of: element.source)
    }
}

/// A text's spans with their fonts and pictures found, ready to be shaped.
struct TextStyling {
    /// What a span is drawn with that typesetting has no use for.
    struct Span {
        /// Nil for the text's own paint.
        let color: Color?
        let image: OpenedImage?
        let icon: Icon?
    }

    private static let noBreakSpace = "\u{A0}"

    private(set) var text: StyledText
    /// In the order of the stretches of `text`.
    private(set) var spans: [Span] = []

    init(
        _ resolved: ResolvedText,
        of element: ResolvedElement,
        rules: TextBox,
        isSingleLine: Bool,
        context: LayoutContext,
        diagnostics: inout [Diagnostic]
    ) throws {
        let source = element.source
        let fonts = try resolved.fonts.find(in: context.assets, isNeeded: resolved.needsItsFont) { failure, item in
            diagnostics.append(
                source.diagnostic(.warning, failure, key: TextStyle.keys.textFont, item: item, of: resolved.fontOwner))
        }
        text = StyledText(font: fonts.own)
        text.fontOptions = try FontOptions(of: element.keys, fallbacks: fonts.fallbacks)
        text.listParents = resolved.listParents
        text.language = element.keys.language ?? context.language ?? ""
        text.likelyLanguage = context.likelyLanguage
        text.letterSpacing = element.keys.letterSpacing
        text.direction = element.keys.direction
        if element.keys.hyphens { text.hyphenator = try Hyphenator.of(language: text.language) }

        var paint = 0
        for (index, resolvedSpan) in resolved.spans.enumerated() {
            let span = resolvedSpan.markup
            if index > 0, span.isSplitOnlyByField(from: resolved.spans[index - 1].markup) {
                text.extendLastStretch(by: span.text, field: span.field)
                continue
            }

            let spanFont = try resolvedSpan.font.map { font in
                try [font].find(in: context.assets, isNeeded: false) { failure, _ in
                    diagnostics.append(source.diagnostic(.warning, failure, key: TextElement.keys.text))
                }
            }
            var style = try Self.style(
                of: span.look, font: spanFont?.own ?? fonts.own, fontSize: rules.fontSize, units: context.units)
            style.list = span.list

            let image = try resolvedSpan.image.map(context.assets.image)
            style.pictureAspect = image.map { $0.size.x / $0.size.y }
            style.pictureHeight = span.icon?.size ?? 1

            let color = span.look.color.flatMap { element.keys.textColor == .color($0) ? nil : $0 }
            if color != spans.last?.color { paint += 1 }
            style.paint = paint

            append(span, style: style, isSingleLine: isSingleLine)
            spans.append(Span(color: color, image: image, icon: span.icon))
        }
    }

    /// On a single line there is nothing for a marker to hang beside, so it is part of the text.
    private mutating func append(_ span: Markup.Span, style: StyledText.Style, isSingleLine: Bool) {
        if !span.isMarker {
            text.append(span.text, style: style, field: span.field)
        } else if isSingleLine {
            text.append(span.text + Self.noBreakSpace, style: style)
        } else {
            text.append(marker: span.text, style: style)
        }
    }

    private static func style(
        of look: Markup.Look,
        font: FontEntry,
        fontSize: Double?,
        units: Units
    ) throws -> StyledText.Style {
        let relativeSize = try relativeSize(look.size, fontSize: fontSize, units: units)
        var style = StyledText.Style(font: font)
        style.isBold = look.isBold
        style.isItalic = look.isItalic
        style.isUnderlined = look.isUnderlined
        style.isStruck = look.isStruck
        style.scale = look.scale * relativeSize
        style.rise = look.rise * relativeSize
        return style
    }

    /// A span's fixed size is kept as a multiple of the text's, so that it shrinks along with it.
    private static func relativeSize(_ size: Length?, fontSize: Double?, units: Units) throws -> Double {
        guard let size else { return 1 }
        guard let fontSize else {
            throw Failure(
                .invalidMarkup, "a <span> has a fixed size, but the text has no fontSize to compare it with",
                hint: #"set fontSize, or write a size such as "150%""#)
        }
        return (units.distance(size) / fontSize).clamped(to: Markup.Look.scales)
    }
}

extension Markup.Span {
    fileprivate func isSplitOnlyByField(from previous: Self) -> Bool {
        field != previous.field && look == previous.look && list == previous.list
            && [self, previous].allSatisfy { $0.image == nil && !$0.isMarker }
    }
}
