import CardPressSupport

/// What a whole text asks of its fonts, whichever of them a character is drawn in.
package struct FontOptions: Sendable {
    /// An OpenType feature, such as `smcp`.
    package struct Feature: Sendable {
        package let tag: String
        /// 0 turns it off and 1 on. A higher one picks among alternates.
        package let value: UInt32

        package init(tag: String, value: UInt32) {
            self.tag = tag
            self.value = value
        }

        /// Registered tags are in lower case, and a font's private ones in upper case, so either may be meant.
        var spellings: [Tag] { [Tag(tag), Tag(tag.lowercased())] }
    }

    /// A place on one axis of a variable font, such as `wdth`.
    package struct Variation: Sendable {
        package let axis: String
        package let value: Double

        package init(axis: String, value: Double) {
            self.axis = axis
            self.value = value
        }

        func isFor(_ tag: Tag) -> Bool {
            axis.equalsIgnoringCase(tag.letters)
        }
    }

    /// Tried in order for a character that a stretch's font lacks, before any search.
    package var fallbacks: [FontEntry] = []
    /// Takes the place of each font's own.
    package var weight: Int?
    /// Of two with one tag, the later counts.
    package var features: [Feature] = []
    package var variations: [Variation] = []

    package init() {}

    /// Whether a variable font may have to leave its named instances.
    var movesAxes: Bool { weight != nil || !variations.isEmpty }

    /// A font may have both `ital` and `ITAL`, so the very spelling is preferred.
    func value(on axis: Tag) -> Double? {
        let variation = variations.first { Tag($0.axis) == axis } ?? variations.first { $0.isFor(axis) }
        return variation?.value
    }
}

/// Four ASCII letters packed into a number, as OpenType names features and axes, and ISO 15924 names scripts.
struct Tag: Hashable {
    /// The first letter is in the highest byte.
    let value: UInt32

    init(value: UInt32) {
        self.value = value
    }

    init(_ letters: String) {
        value = letters.utf8.reduce(0) { $0 << 8 | UInt32($1) }
    }

    var letters: String {
        withUnsafeBytes(of: value.bigEndian) { String(decoding: $0, as: UTF8.self) }
    }
}

/// Tags from OpenType's registries of features, design axes and tables.
extension Tag {
    static let standardLigatures = Tag("liga")
    static let contextualLigatures = Tag("clig")
    static let weightAxis = Tag("wght")
    static let widthAxis = Tag("wdth")
    static let collection = Tag("ttcf")
    static let colorTable = Tag("COLR")
    static let substitutionTable = Tag("GSUB")
    static let positioningTable = Tag("GPOS")
    static let svgTable = Tag("SVG ")
}
