import CardPressFormats
import CardPressModel
import CardPressSupport

/// The one walk over a card's elements. Every path passes through `note`, so the list of files cannot miss any.
struct FaceResolver {
    /// What the elements of a group or of the card have from the groups around them.
    struct Surroundings {
        /// Nil on the card itself.
        var group: ElementSource?
        var textStyle: TextStyle
        /// Whichever of them names the font.
        var fontOwner: Origin
        var snaps: Bool
        var isHidden = false
        var depth = 0
    }

    private static let urlSchemes = ["http://", "https://", "file://", "ftp://"]

    let card: Card
    let icons: IconTokens
    private(set) var images: [ResolvedFace.ImageUse] = []
    /// At any depth, shown or not.
    private(set) var elementCount = 0
    /// Of the texts that are shown.
    var nonASCIIWords: [String] = []
    private var files: [FileReference] = []
    private var noted: Set<FileReference> = []

    init(_ card: Card) {
        self.card = card
        icons = IconTokens(card.icons, styles: card.iconStyles)
    }

    mutating func fontPaths() -> [String] {
        card.fonts.map { note($0, as: .font, isNeeded: true) }
    }

    mutating func elements() -> [ResolvedElement] {
        resolve(card.elements, in: Surroundings(textStyle: card.textStyle, fontOwner: card.origin, snaps: card.snaps))
    }

    /// The files met so far, then the back's and those of the icons that no text showed.
    mutating func allFiles() -> [FileReference] {
        if case .file(let name) = card.back { note(name, as: .back, isNeeded: true) }
        for (_, icon) in card.icons.sorted(by: { $0.key < $1.key }) {
            if case .file(let name) = icon { note(image: name, isNeeded: false) }
        }
        return files.filter { $0.isNeeded || !noted.contains(FileReference($0.path, kind: $0.kind)) }
    }

    /// Hidden elements are walked too, for their files, and then left out.
    private mutating func resolve(_ elements: [Element], in around: Surroundings) -> [ResolvedElement] {
        elements.enumerated().compactMap { index, element in
            resolve(element, source: ElementSource(element, index: index, in: around.group), in: around)
        }
    }

    private mutating func resolve(_ element: Element, source: ElementSource, in around: Surroundings)
        -> ResolvedElement?
    {
        elementCount += 1
        let content = content(of: element, source: source, in: around)
        let mask = mask(of: element, source: source, in: around)
        guard let content, !element.isHidden else { return nil }
        return ResolvedElement(
            source: source,
            content: element.shadows.count <= Limit.shadows ? content : .refused(Limit.tooManyShadows),
            transform: element.transform,
            opacity: element.opacity,
            shadows: element.shadows,
            effects: element.boxedEffects,
            mask: mask.map(Boxed.holding),
            snaps: element.snaps ?? around.snaps,
            border: element.border,
            flex: element.flex)
    }

    /// A mask that is hidden, or has no picture, is no mask.
    private mutating func mask(of element: Element, source: ElementSource, in around: Surroundings) -> ResolvedElement?
    {
        guard let mask = element.boxedEffects?.value.mask, around.depth < Limit.nesting else { return nil }
        var inside = around
        inside.snaps = element.snaps ?? around.snaps
        inside.isHidden = around.isHidden || element.isHidden
        inside.depth += 1
        return resolve(mask, source: ElementSource(mask: mask, of: source), in: inside)
    }

    /// Nil for an image element that has no picture, and for one whose styles have not been applied.
    private mutating func content(
        of element: Element,
        source: ElementSource,
        in around: Surroundings
    ) -> ResolvedElement.Content? {
        let shownBy = element.isHidden || around.isHidden ? nil : source
        switch element.content {
        case .image(let image):
            return image.image.map { .image(image, reference(to: $0, shownBy: shownBy)) }
        case .text(let text):
            guard Limit.allows(text: text.text) else { return .refused(Limit.textTooLong) }
            return .text(resolve(text, origin: element.origin, in: around, shownBy: shownBy))
        case .shape(let shape):
            return .shape(shape)
        case .group(let group):
            guard around.depth < Limit.nesting else { return .refused(Limit.groupsTooDeep) }
            let inside = Surroundings(
                group: source,
                textStyle: group.textStyle.inheriting(from: around.textStyle),
                fontOwner: group.textStyle.font == nil ? around.fontOwner : element.origin,
                snaps: element.snaps ?? around.snaps,
                isHidden: shownBy == nil,
                depth: around.depth + 1)
            return .group(group, resolve(group.elements, in: inside))
        case .styled:
            return nil
        }
    }

    mutating func reference(to source: ImageSource, shownBy element: ElementSource?) -> ImageReference {
        let image: ImageReference
        switch source {
        case .bytes(let bytes):
            image = .bytes(bytes)
        case .file(let name):
            if let refusal = Self.refusal(ofImagePath: name) { return .refused(refusal) }
            image = .file(note(image: name, isNeeded: element != nil))
        }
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
    mutating func note(_ name: String, as kind: FileSource.Kind, isNeeded: Bool) -> String {
        let file = FileReference(FilePath.join(card.folder, name), kind: kind, isNeeded: isNeeded)
        note(file)
        return file.path
    }

    private mutating func note(_ file: FileReference) {
        if noted.insert(file).inserted { files.append(file) }
    }
}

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
