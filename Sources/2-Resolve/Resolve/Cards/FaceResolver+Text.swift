import CardPressFormats
import CardPressModel
import CardPressSupport

extension FaceResolver {
    /// `element` is nil if it is hidden.
    mutating func resolve(
        _ own: TextElement,
        origin: Origin,
        in around: Surroundings,
        shownBy element: ElementSource?
    ) -> ResolvedText {
        var text = own
        text.style = own.style.inheriting(from: around.textStyle)

        let folder = origin.sources.isEmpty ? Origin.noFolder : origin.folder(of: origin.node?[.text])
        let tokens = text.style.showsIcons == false ? IconTokens([:]) : icons
        let markup = Markup(text.text, hasTags: text.markup, fields: text.fields, icons: tokens, folder: folder)
        let fontNames = [text.font] + (text.style.font == nil ? [] : text.style.fallbackFonts)
        let fonts = fontNames.map { reference(toFont: $0, isNeeded: element != nil) }
        let spans = markup.spans.map { span in
            ResolvedText.Span(
                text: span.text,
                look: span.look,
                font: span.look.font.map { reference(toFont: $0, isNeeded: element != nil) },
                image: span.image.map { reference(to: $0, shownBy: element) },
                iconStyle: span.iconStyle,
                list: span.list,
                isMarker: span.isMarker,
                field: span.field)
        }
        if element != nil { nonASCIIWords += spans.lazy.map(\.text).filter { $0.utf8.contains { $0 > 0x7F } } }

        // The Cards app cuts texts and substitutes fonts, and its files have no key to say so.
        let isFromApp = card.origin.format == .app
        return ResolvedText(
            element: text,
            fonts: fonts,
            fontOwner: own.style.font == nil && text.style.font != nil ? around.fontOwner : nil,
            needsItsFont: !isFromApp,
            overflow: text.style.overflow ?? (isFromApp ? .warn : .error),
            language: text.language ?? card.language,
            spans: spans,
            listParents: markup.listParents,
            warnings: markup.problems)
    }

    private mutating func reference(toFont name: String, isNeeded: Bool) -> FontReference {
        FontFile.isNamed(by: name) ? .file(note(name, as: .font, isNeeded: isNeeded)) : .named(name)
    }
}
