import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// A loaded face: HarfBuzz shapes it and FreeType gives its outlines. All measures are in ems.
final class Font: Sendable {
    /// The glyphs that have been drawn, and the face that draws more. One thread at a time may use it.
    private struct Drawings {
        let face: FreeTypeFace
        /// By `key(of:emboldened:)`.
        var art: [UInt32: [GlyphArt]] = [:]
    }

    /// A full table of drawings is emptied, which bounds the memory of a long run.
    private static let drawingLimit = 4096
    /// For a font whose own measures give a line no height.
    private static let usualExtents = (ascent: 0.8, descent: 0.2)

    let ascent: Double
    /// Positive below the baseline.
    let descent: Double
    /// Empty unless it is variable.
    let axes: [FreeTypeFace.Axis]
    private let file: Blob
    private let index: FontIndex
    /// The file that holds it, unpacked if it was compressed.
    let unpackedFile: Blob
    /// What messages call it.
    private let name: String
    /// Whether some glyphs may exist only in a form that is not drawn: SVG, COLR version 1, or bitmaps other than PNG.
    /// In any other font a blank glyph is taken to be meant, as the letters of an icon font's ligatures are.
    private let mayLackArt: Bool
    let mayBeEmbedded: Bool
    /// Of its file, its place in that, and its coordinates.
    let digest: Lazy<Digest>
    let harfBuzz: HarfBuzzFont
    private let drawings: Locked<Drawings>

    /// `coordinates` move a variable font, and have a value for each of its axes.
    init(_ file: Blob, index: FontIndex = FontIndex(), coordinates: [Double]? = nil, name: String) throws {
        let face = try FreeTypeFace(file, index: index, name: name)
        if let coordinates { face.setCoordinates(coordinates) }
        self.file = file
        self.index = index
        axes = face.axes

        let unpacked = face.unpacked
        unpackedFile = unpacked ?? file
        harfBuzz = HarfBuzzFont(unpackedFile, font: unpacked == nil ? index.font : 0, coordinates: axes.map(\.value))

        (ascent, descent) = harfBuzz.extents ?? Self.usualExtents
        self.name = name
        let hasPaintedGlyphs = face.version(ofTable: .svgTable) != nil || (face.version(ofTable: .colorTable) ?? 0) >= 1
        mayLackArt = hasPaintedGlyphs || !(face.hasOutlines || harfBuzz.hasColor)
        mayBeEmbedded = face.mayBeEmbedded
        digest = Lazy { [coordinates = axes.map(\.value)] in
            Digest(combining: Digest(bytes: UnsafeRawBufferPointer(file.bytes)), index.font, coordinates)
        }
        drawings = Locked(Drawings(face: face))
    }

    var hasColor: Bool { harfBuzz.hasColor }

    /// The OpenType features that it has, for any script.
    var features: Set<Tag> { harfBuzz.features }

    /// The same variable font at other coordinates, one for each of its axes.
    func moved(to coordinates: [Double]) throws -> Font {
        try Font(file, index: index, coordinates: coordinates, name: name)
    }

    /// Whether it has a glyph for the character that can be drawn.
    func has(_ scalar: Unicode.Scalar) -> Bool {
        harfBuzz.glyph(for: scalar) != nil && !lacksArt(for: scalar)
    }

    /// Whether it has a glyph for a visible character, but nothing that can be drawn for it.
    func lacksArt(for scalar: Unicode.Scalar) -> Bool {
        guard mayLackArt, !scalar.properties.isWhitespace, let glyph = harfBuzz.glyph(for: scalar) else { return false }
        // In a colour font that is drawn, the parts of a keycap or a flag may be blank until they are joined.
        if hasColor, scalar.isPartOfEmojiSequence { return false }
        return isBlank(glyph)
    }

    func has(all scalars: [Unicode.Scalar]) -> Bool {
        scalars.allSatisfy(has)
    }

    /// Whether a space is a gap in it. Without a space of its own it shows its missing glyph, which may be blank.
    var showsSpaces: Bool {
        has(" ") || (isBlank(ShapedGlyph.notDefined) && harfBuzz.advance(of: ShapedGlyph.notDefined) > 0)
    }

    /// Whether a letter and its marks can be drawn, perhaps as one glyph, though the font lacks the marks alone.
    func composes(_ cluster: Character) throws -> Bool {
        let units = Array(cluster.utf16)
        let glyphs = try shape(units, range: units.indices, options: ShapingOptions())
        return glyphs.allSatisfy { $0.id != ShapedGlyph.notDefined }
    }

    /// The glyphs of `text[range]` in the text's order. The rest of `text` is context for joining.
    func shape(_ text: [UInt16], range: Range<Int>, options: ShapingOptions) throws -> [ShapedGlyph] {
        guard let glyphs = harfBuzz.shape(text, range: range, options: options) else {
            throw Failure(
                .limitExceeded, "the text needs too much memory in the font \(name)",
                hint: "shorten it, or use another font")
        }
        return glyphs
    }

    func art(of glyph: UInt32, emboldened: Bool) throws -> [GlyphArt] {
        let key = Self.key(of: glyph, emboldened: emboldened)
        return try drawings.withLock { drawings in
            if let known = drawings.art[key] { return known }

            let art = try draw(glyph, emboldened: emboldened, with: drawings.face)
            if drawings.art.count >= Self.drawingLimit { drawings.art.removeAll() }
            drawings.art[key] = art
            return art
        }
    }

    /// The highest and the lowest point of some glyphs, y down, and the widest `GlyphArt.margin` among them.
    func inkExtent(of glyphs: [ShapedGlyph], emboldened: Bool) -> (top: Double, bottom: Double, margin: Double) {
        var top = Double.infinity
        var bottom = -Double.infinity
        var margin = 0.0
        for glyph in glyphs {
            // Placing reports a damaged glyph.
            for art in (try? art(of: glyph.id, emboldened: emboldened)) ?? [] {
                top = min(top, art.ink.low.y + glyph.offset.y)
                bottom = max(bottom, art.ink.high.y + glyph.offset.y)
                margin = max(margin, art.margin)
            }
        }
        return (top, bottom, margin)
    }

    /// A damaged glyph is not blank: drawing it reports it.
    private func isBlank(_ glyph: UInt32) -> Bool {
        (try? art(of: glyph, emboldened: false))?.isEmpty == true
    }

    /// One number hashes faster than a pair, and every glyph of every card is looked up.
    private static func key(of glyph: UInt32, emboldened: Bool) -> UInt32 {
        glyph << 1 | (emboldened ? 1 : 0)
    }

    private func draw(_ glyph: UInt32, emboldened: Bool, with face: FreeTypeFace) throws -> [GlyphArt] {
        if let bitmap = harfBuzz.bitmap(of: glyph) { return [bitmap] }

        var art: [GlyphArt] = []
        for layer in harfBuzz.layers(of: glyph) {
            guard let path = face.outline(of: layer.glyph, emboldened: emboldened && !hasColor) else {
                throw Failure(
                    .invalidFont, "the font \(name) has a damaged glyph", hint: "copy the font again, or use another")
            }
            if !path.steps.isEmpty { art.append(.outline(Outline(path), color: layer.color)) }
        }
        return art
    }
}

extension Unicode.Scalar {
    /// A keycap's digit or frame, a half of a flag, or a skin tone (UTS #51, section 1.4).
    fileprivate var isPartOfEmojiSequence: Bool {
        let regionalIndicators: ClosedRange<Unicode.Scalar> = "\u{1F1E6}"..."\u{1F1FF}"
        let isKeycapPart = (isASCII && properties.isEmoji) || properties.generalCategory == .enclosingMark
        return isKeycapPart || regionalIndicators.contains(self) || properties.isEmojiModifier
    }
}

/// What is drawn for one glyph, in ems from its origin, y down.
package enum GlyphArt: Sendable {
    /// Without a colour it takes the text's.
    case outline(Outline, color: Pixel?)
    /// A PNG file, its digest, and where it goes.
    case bitmap([UInt8], Digest, Rect)

    /// Of a bitmap's height, the transparent margin that most emoji have on each side.
    private static let bitmapMargin = 1.0 / 32

    /// The bounds of what shows. A bitmap is not decoded, so it is taken to have the usual margin.
    var ink: Rect {
        switch self {
        case .outline(let outline, _): outline.path.bounds
        case .bitmap(_, _, let rect): rect.grown(by: -margin)
        }
    }

    /// Fonts put a point at each extreme of an outline.
    var edgePoints: [Point] {
        guard case .outline(let outline, _) = self else { return ink.middlesOfSides }
        return outline.path.steps.map(\.end)
    }

    /// How far beyond `ink` something may show all the same.
    var margin: Double {
        guard case .bitmap(_, _, let rect) = self else { return 0 }
        return rect.size.y * Self.bitmapMargin
    }

    var isOutline: Bool {
        guard case .outline = self else { return false }
        return true
    }
}

extension Rect {
    var middlesOfSides: [Point] {
        [Point(low.x, centre.y), Point(centre.x, low.y), Point(high.x, centre.y), Point(centre.x, high.y)]
    }
}
