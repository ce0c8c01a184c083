import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport

extension ResolvedElement {
    /// Its keys as an element, with no image, children or mask. A text has the keys that it inherits too.
    var bareElement: Element {
        var element = Element(bareContent, transform: transform)
        element.opacity = opacity
        element.shadows = shadows
        element.border = border
        element.flex = flex
        element.snaps = snaps ? true : nil
        element.effects = effects?.value ?? Effects()
        element.effects.mask = nil
        return element
    }

    var children: [ResolvedElement] {
        guard case .group(_, let children) = content else { return [] }
        return children
    }

    private var bareContent: Element.Content {
        switch content {
        case .image(var image, _):
            image.image = nil
            return .image(image)
        case .text(let resolved):
            var text = resolved.element
            text.style = text.style.withoutFolders
            text.style.language = resolved.language
            return .text(text)
        case .shape(let shape):
            return .shape(shape)
        case .group(var group, _):
            group.elements = []
            group.textStyle = group.textStyle.withoutFolders
            return .group(group)
        case .refused:
            return .styled
        }
    }
}

extension TextStyle {
    var withoutFolders: TextStyle {
        var style = self
        style.font = font.map(FilePath.name)
        style.fallbackFonts = fallbackFonts.map(FilePath.name)
        return style
    }
}

extension ResolvedText {
    /// Markup may name an image or a font by a path from the machine's root.
    var wordsWithoutFolders: String {
        var paths: Set<String> = []
        for span in spans {
            if case .file(let image) = span.image { paths.insert(image.file) }
            if case .file(let font) = span.font { paths.insert(font) }
        }
        return paths.filter(FilePath.isAbsolute).sorted().reduce(element.text) { words, path in
            words.split(separator: path, omittingEmptySubsequences: false).joined(separator: FilePath.name(of: path))
        }
    }
}
