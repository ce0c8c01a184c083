import CardModel
import Support

/// Every key of the card format and of the Cards app's. The raw value is its usual spelling.
package enum Key: String, Sendable, CaseIterable {
    // Cards
    case schema = "$schema"
    case version, id, name, tags, count, size, dpi, bleed, cornerRadius, backgroundColor, language
    case fonts, icons, back, elements, data, lookups

    // Every element
    case type, transform, opacity, shadow, border, `if`, unless

    // Images
    case image, contentMode, focus, frame, flip

    // Texts
    case text, textColor, textFont, fontSize, minFontSize, lineLimit, alignment, verticalAlignment, lineHeight
    case letterSpacing, markup

    // Shapes
    case shape, color

    // Transforms, shadows, borders and gradients
    case offset, position, rotation, radius, width, linear, radial, angle, stops

    // The Cards app
    case imageElements, textElements, imageFilename, frameIndex

    private static let bySpelling: [String: Key] = Dictionary(
        allCases.flatMap { [($0.rawValue, $0), ($0.rawValue.folded, $0)] },
        uniquingKeysWith: { first, _ in first })

    /// The key that a member of an object sets: `textFont`, `text_font` and `Text Font` are one.
    package init?(spelled spelling: String) {
        guard let key = Self.bySpelling[spelling] ?? Self.bySpelling[spelling.trimmed.folded] else { return nil }
        self = key
    }
}

extension JSON {
    /// For a key whose mere presence decides what an object is, such as `data`, `if` or `text`. Only letter case may
    /// differ, since people switch such a key off by writing `_data`.
    package subscript(key: Key) -> JSON? { self[key.rawValue] }

    /// The value that reading takes for a key, however it is spelled.
    package func value(readAs key: Key) -> JSON? {
        members?.last { Key(spelled: $0.key) == key }?.value
    }
}

extension JSON.Member {
    /// Whether `JSON`'s subscript would find this member under `key`.
    package func hasKey(_ key: Key) -> Bool { hasKey(key.rawValue) }
}
