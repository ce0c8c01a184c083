/// What the drawn part of an SVG needs of fonts, and what it says that cannot be drawn.
package struct SVGNotes: Sendable {
    /// Something that would show, and is not drawn.
    package enum Omission: Sendable, Hashable {
        /// Another file, or an address on a network.
        case outside(String)
        /// A picture in a `data:` address, in a format that is not read.
        case embeddedPicture
        /// An element or a declaration, as the file writes it.
        case feature(String)
        /// The same, of a text.
        case textFeature(String)
    }

    /// The characters that show in each font, but for white space.
    package internal(set) var lettering: [FontRequest: Set<Unicode.Scalar>] = [:]
    package internal(set) var omissions: [Omission] = []
    var hasFilters = false
    /// Whether something in it is turned or skewed off the axes.
    var hasTurns = false

    package var hasText: Bool { !lettering.isEmpty }
}
