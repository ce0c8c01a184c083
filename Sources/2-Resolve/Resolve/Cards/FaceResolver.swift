import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The one walk over a card's elements. Every path passes through `note`, so the list of files cannot miss any.
struct FaceResolver {
    /// What the elements of a group or of the card have from the groups around them.
    struct Surroundings {
        /// Nil on the card itself.
        var group: ElementSource?
        /// The nearest of them, with the keys of text that it has from the others.
        var owner: KeyValues
        /// Whichever of them names the font.
        var fontOwner: JSON
        var snaps: Bool
        var direction: Direction
        var keywords: KeywordFinder
        var isHidden = false
    }

    private static let urlSchemes = ["http://", "https://", "file://", "ftp://"]

    private let card: Card
    private let icons: IconTokens
    private(set) var images: [ResolvedFace.ImageUse] = []
    /// At any depth, shown or not.
    private(set) var sources: [ElementSource] = []
    /// Of the texts that are shown.
    private(set) var nonASCIIWords: [String] = []
    private(set) var canContinue = false
    private(set) var hasAvoidingText = false
    private var files: [FileReference] = []
    private var noted: Set<FileReference> = []

    init(_ card: Card) {
        self.card = card
        icons = IconTokens(card.icons)
    }

    mutating func fontPaths() -> [String] {
        card.fonts.map { note($0, as: .font, isNeeded: true) }
    }

    mutating func elements() -> [ResolvedElement] {
        resolve(
            card.elements,
            in: Surroundings(
                owner: card.values, fontOwner: card.values.json, snaps: card.snap, direction: card.direction,
                keywords: KeywordFinder(card.keywords)))
    }

    /// The files met so far, then the back's and those of the icons that no text showed.
    mutating func allFiles() -> [FileReference] {
        if case .file(let name) = card.back { note(name, as: .back, isNeeded: true) }
        for (_, icon) in card.icons.sorted(by: { $0.key < $1.key }) {
            for case .file(let name) in icon.image?.candidates ?? [] {
                note(image: name, isNeeded: false)
            }
        }
        return files.filter { $0.isNeeded || !noted.contains(FileReference($0.path, kind: $0.kind)) }
    }

    /// Hidden elements are walked too, for their files, and then left out.
    private mutating func resolve(_ elements: [Element], in around: Surroundings) -> [ResolvedElement] {
        elements.enumerated().compactMap { index, element in
            resolve(element, label: (around.group.map { $0.label + "." } ?? "") + "elements[\(index)]", in: around)
        }
    }

    /// `label` is for an element that was not read from JSON.
    private mutating func resolve(_ own: Element, label: @autoclosure () -> String, in around: Surroundings)
        -> ResolvedElement?
    {
        let id = ElementID(index: sources.count)
        let source = ElementSource(own, in: card.origin, label: label())
        sources.append(source)
        var element = own
        if source.kind == .text { element.values.inherit(KeySet.textStyle.all, from: around.owner) }

        let isHidden = own.values.json.isHiddenElement
        var inside = around
        inside.snaps = own.snap ?? around.snaps
        if own.values.has(TextStyle.keys.direction) { inside.direction = own.values[TextStyle.keys.direction] }
        inside.keywords = around.keywords.merging(own.values[TextStyle.keys.keywords])
        inside.isHidden = around.isHidden || isHidden
        let content = content(
            of: element, namesFont: own.values.has(TextStyle.keys.textFont), source: source, in: inside)
        // A mask that is hidden, or has no picture, is no mask.
        let mask = own.mask.flatMap { resolve($0, label: source.label + ".mask", in: inside) }

        guard let content, !isHidden else { return nil }
        return ResolvedElement(
            id: id, source: source, keys: element, content: content, masks: mask.map { [$0] } ?? [],
            snaps: inside.snaps, direction: inside.direction
        )
    }

    /// Nil for an image element that has no picture, and for one whose styles have not been applied.
    private mutating func content(of element: Element, namesFont: Bool, source: ElementSource, in around: Surroundings)
        -> ResolvedElement.Content?
    {
        let shownBy = around.isHidden ? nil : source
        switch element.kind {
        case .image:
            return element.image.map { .image(reference(to: $0, inPlace: element.inPlace, shownBy: shownBy)) }
        case .text:
            guard Limit.allows(text: element.text) else { return .refused(Limit.textTooLong) }
            let inheritsFont = !namesFont && element.values.has(TextStyle.keys.textFont)
            let fontOwner = inheritsFont ? around.fontOwner : nil
            let text = text(of: element, fontOwner: fontOwner, keywords: around.keywords, shownBy: shownBy)
            return text.map(ResolvedElement.Content.text) ?? .refused(Limit.textTooLong)
        case .shape:
            return .shape
        case .group:
            var inside = around
            inside.group = source
            inside.owner = element.values
            inside.owner.inherit(KeySet.textStyle.all, from: around.owner)
            if namesFont { inside.fontOwner = element.values.json }
            return .group(resolve(element.elements, in: inside))
        case nil:
            return nil
        }
    }

    private mutating func reference(to source: ImageSource, inPlace: Bool = false, shownBy element: ElementSource?)
        -> ImageReference
    {
        var candidates: [ImageReference] = []
        for candidate in source.candidates {
            switch candidate {
            case .bytes(let bytes):
                candidates.append(.bytes(bytes))
            case .file(let name):
                if let refusal = Self.refusal(ofImagePath: name) { return .refused(refusal) }
                var path = note(image: name, isNeeded: element != nil)
                path.isInPlace = inPlace
                candidates.append(.file(path))
            case .first:
                break
            }
        }

        let image = candidates.count == 1 ? candidates[0] : .first(candidates)
        if let element { images.append(ResolvedFace.ImageUse(image: image, element: element)) }
        return image
    }

    private static func refusal(ofImagePath name: String) -> Failure? {
        if name.isEmpty {
            return Failure(.invalidValue, "the image's path is empty", hint: "name a file, or remove the element")
        }
        if urlSchemes.contains(where: { name.utf8.starts(with: $0.utf8) }) {
            return Failure(
                .outsideRoot, "the image \(name.quoted) is a URL, and nothing is loaded from a network",
                hint: "download it and name the file")
        }
        return nil
    }

    /// Lists the file that holds an image.
    @discardableResult
    private mutating func note(image name: String, isNeeded: Bool) -> ImagePath {
        let path = ImagePath(FilePath.join(card.folder, name))
        note(FileReference(path.file, kind: .image, isNeeded: isNeeded))
        return path
    }

    /// Lists a file that the card names, and returns its path from the working folder.
    @discardableResult
    private mutating func note(_ name: String, as kind: FileSource.Kind, isNeeded: Bool) -> String {
        let file = FileReference(FilePath.join(card.folder, name), kind: kind, isNeeded: isNeeded)
        note(file)
        return file.path
    }

    private mutating func note(_ file: FileReference) {
        if noted.insert(file).inserted { files.append(file) }
    }
}

extension FaceResolver {
    /// `element` is nil if it is hidden. Nil if the keywords make it too long.
    private mutating func text(
        of text: Element, fontOwner: JSON?, keywords: KeywordFinder, shownBy element: ElementSource?
    ) -> ResolvedText? {
        let words = FilledText(of: text.values, origin: card.origin)
        let tokens = text.showIcons ? icons : IconTokens([:])
        let markup = Markup(
            words.string, hasTags: text.markup, fields: words.fields, icons: tokens, keywords: keywords,
            folder: words.folder)
        guard !markup.isTooLong else { return nil }
        let fonts = text.textFont.names.map { reference(toFont: $0, isNeeded: element != nil) }
        let spans = markup.spans.map { span in
            ResolvedText.Span(
                markup: span,
                font: span.look.font.map { reference(toFont: $0, isNeeded: element != nil) },
                image: span.image.map { reference(to: $0, shownBy: element) })
        }
        if element != nil { nonASCIIWords += markup.spans.lazy.map(\.text).filter { $0.utf8.contains { $0 > 0x7F } } }

        if element != nil, text.overflow == .continue { canContinue = true }
        if element != nil, !text.avoid.isEmpty { hasAvoidingText = true }

        // The Cards app cuts texts and substitutes fonts, and its files have no key to say so.
        let isFromApp = card.origin.format == .app
        return ResolvedText(
            fonts: fonts,
            fontOwner: fontOwner,
            needsItsFont: !isFromApp,
            overflow: isFromApp && !text.values.has(TextStyle.keys.overflow) ? .warn : text.overflow,
            spans: spans,
            listParents: markup.listParents,
            warnings: markup.problems)
    }

    private mutating func reference(toFont name: String, isNeeded: Bool) -> FontReference {
        FontFile.isNamed(by: name) ? .file(note(name, as: .font, isNeeded: isNeeded)) : .named(name)
    }
}
