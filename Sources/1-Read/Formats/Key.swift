import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Every key of the card format and of the Cards app's. The raw value is its usual spelling.
package enum Key: String, Sendable, CaseIterable {
    // Cards
    case schema = "$schema"
    case version
    case id
    case name
    case tags
    case count
    case size
    case dpi
    case bleed
    case cornerRadius
    case backgroundColor
    case language
    case fonts
    case icons
    case back
    case elements
    case data
    case lookups
    case styles
    case include
    case variables

    // Every element
    case type
    case transform
    case opacity
    case shadow
    case border
    case `if`
    case unless
    case style
    case each
    case `as`
    case with
    case grow
    case alignSelf
    case minSize
    case maxSize
    case snap

    // Effects
    case tint
    case duotone
    case saturation
    case brightness
    case contrast
    case blur
    case mask
    case blendMode

    // Groups
    case stack
    case gap
    case alignItems
    case justifyContent
    case wrap
    case padding
    case clip

    // Images
    case image
    case contentMode
    case focus
    case frame
    case frameAnchor
    case flip
    case tileSize
    case capInsets
    case interpolation

    // Texts
    case text
    case textColor
    case textFont
    case fontSize
    case minFontSize
    case lineLimit
    case alignment
    case verticalAlignment
    case lineHeight
    case letterSpacing
    case markup
    case fontWeight
    case fontFeatures
    case fontVariations
    case paragraphSpacing
    case overflow
    case showIcons

    // Shapes
    case shape
    case color
    case path
    case fillRule
    case points

    // Transforms, shadows, borders, gradients and paddings
    case offset
    case position
    case anchor
    case rotation
    case radius
    case width
    case dash
    case linear
    case radial
    case angle
    case stops
    case center
    case dither
    case top
    case right
    case bottom
    case left

    // The Cards app
    case imageElements
    case textElements
    case imageFilename
    case frameIndex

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

    /// Whether the object has that key, with a value other than null.
    package func sets(_ key: Key) -> Bool { self[key]?.isNull == false }

    /// The value that reading takes for a key, however it is spelled.
    package func value(readAs key: Key) -> JSON? {
        members?.last { Key(spelled: $0.key) == key }?.value
    }
}

extension JSON.Member {
    /// Whether `JSON`'s subscript would find this member under `key`.
    package func hasKey(_ key: Key) -> Bool { hasKey(key.rawValue) }
}
