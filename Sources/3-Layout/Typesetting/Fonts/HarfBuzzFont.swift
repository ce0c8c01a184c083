internal import CardPressCHarfBuzz
import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// One HarfBuzz font. It is immutable, so threads may share it. All measures are in ems, y down.
final class HarfBuzzFont: @unchecked Sendable {
    /// BCP 47's tag for a language that is not known.
    private static let undeterminedLanguage = "und"
    private static let ligaturesOff = [Tag.standardLigatures, .contextualLigatures].map { tag in
        hb_feature_t(tag: tag.value, value: 0, start: 0, end: .max)
    }

    /// Whether it has PNG glyphs or coloured layers.
    let hasColor: Bool
    private let handle: OpaquePointer?
    private let unitsPerEm: Double
    /// HarfBuzz reads these bytes in place.
    private let data: Blob

    /// `font` is the number in a collection. `coordinates` place a variable font on each of its axes.
    init(_ data: Blob, font: Int, coordinates: [Double]) {
        let start = UnsafeRawPointer(data.bytes.baseAddress)?.assumingMemoryBound(to: CChar.self)
        let blob = hb_blob_create(start, UInt32(data.bytes.count), HB_MEMORY_MODE_READONLY, nil, nil)
        defer { hb_blob_destroy(blob) }
        let face = hb_face_create(blob, UInt32(font))
        defer { hb_face_destroy(face) }

        self.data = data
        handle = hb_font_create(face)
        unitsPerEm = Double(hb_face_get_upem(face))
        hasColor = hb_ot_color_has_png(face) != 0 || hb_ot_color_has_layers(face) != 0

        if !coordinates.isEmpty {
            hb_font_set_var_coords_design(handle, coordinates.map { Float($0) }, UInt32(coordinates.count))
        }
        hb_font_make_immutable(handle)
    }

    deinit {
        hb_font_destroy(handle)
    }

    static var version: String { String(cString: hb_version_string()) }

    /// How far a line reaches above and below its baseline. Nil when the font's measures give a line no height.
    var extents: (ascent: Double, descent: Double)? {
        var extents = hb_font_extents_t()
        hb_font_get_h_extents(handle, &extents)
        guard extents.ascender > extents.descender else { return nil }
        return (ascent: Double(extents.ascender) / unitsPerEm, descent: -Double(extents.descender) / unitsPerEm)
    }

    /// Those of its substitution and positioning tables.
    var features: Set<Tag> {
        let face = hb_font_get_face(handle)
        var features: Set<Tag> = []
        for table in [Tag.substitutionTable, .positioningTable] {
            var count = hb_ot_layout_table_get_feature_tags(face, table.value, 0, nil, nil)
            var tags = [hb_tag_t](repeating: 0, count: Int(count))
            hb_ot_layout_table_get_feature_tags(face, table.value, 0, &count, &tags)
            features.formUnion(tags.map(Tag.init(value:)))
        }
        return features
    }

    func glyph(for scalar: Unicode.Scalar) -> UInt32? {
        var glyph: hb_codepoint_t = 0
        return hb_font_get_nominal_glyph(handle, scalar.value, &glyph) != 0 ? glyph : nil
    }

    /// The room that the glyph takes in a line, before any kerning.
    func advance(of glyph: UInt32) -> Double {
        Double(hb_font_get_glyph_h_advance(handle, glyph)) / unitsPerEm
    }

    /// The glyphs of `text[range]` in the text's order. Nil when HarfBuzz cannot allocate them.
    func shape(_ text: [UInt16], range: Range<Int>, options: ShapingOptions) -> [ShapedGlyph]? {
        guard
            var glyphs = glyphsFromTheLeft(text, range: range, options: options, level: HB_BUFFER_CLUSTER_LEVEL_DEFAULT)
        else { return nil }

        // Asked for characters, HarfBuzz gives the same glyphs but merges no clusters.
        if options.tracesSources, zip(glyphs, glyphs.dropFirst()).contains(where: { $0.cluster == $1.cluster }) {
            let traced = glyphsFromTheLeft(
                text, range: range, options: options, level: HB_BUFFER_CLUSTER_LEVEL_CHARACTERS)
            for (index, glyph) in zip(glyphs.indices, traced ?? []) {
                glyphs[index].source = glyph.cluster
            }
        }

        if options.isRightToLeft { glyphs.reverseClusters() }
        return glyphs
    }

    /// Nil for a glyph that is not a PNG picture.
    func bitmap(of glyph: UInt32) -> GlyphArt? {
        guard hasColor else { return nil }
        let png = hb_ot_color_glyph_reference_png(handle, glyph)
        defer { hb_blob_destroy(png) }

        var byteCount: UInt32 = 0
        guard let start = hb_blob_get_data(png, &byteCount), byteCount > 0 else { return nil }
        var extents = hb_glyph_extents_t()
        guard hb_font_get_glyph_extents(handle, glyph, &extents) != 0 else { return nil }

        let bytes = Array(UnsafeRawBufferPointer(start: start, count: Int(byteCount)))
        let corner = Point(Double(extents.x_bearing), -Double(extents.y_bearing))
        let size = Point(Double(extents.width), -Double(extents.height))
        return .bitmap(bytes, Digest(bytes), Rect(low: corner / unitsPerEm, high: (corner + size) / unitsPerEm))
    }

    /// The outlines that make up a glyph, from back to front, with nil for the text's colour. A glyph that the `COLR`
    /// table does not divide is its own one layer.
    func layers(of glyph: UInt32) -> [(glyph: UInt32, color: Pixel?)] {
        let face = hb_font_get_face(handle)
        var count = hasColor ? hb_ot_color_glyph_get_layers(face, glyph, 0, nil, nil) : 0
        guard count > 0 else { return [(glyph: glyph, color: nil)] }

        var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
        hb_ot_color_glyph_get_layers(face, glyph, 0, &count, &layers)
        return layers.map { (glyph: $0.glyph, color: paletteColor(at: $0.color_index)) }
    }

    private func glyphsFromTheLeft(
        _ text: [UInt16], range: Range<Int>, options: ShapingOptions, level: hb_buffer_cluster_level_t
    ) -> [ShapedGlyph]? {
        let buffer = hb_buffer_create()
        defer { hb_buffer_destroy(buffer) }
        hb_buffer_add_utf16(buffer, text, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
        hb_buffer_set_cluster_level(buffer, level)
        hb_buffer_set_direction(buffer, options.isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR)
        hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(options.script.tag.value))
        // Left unset, the language would come from the locale.
        let language = options.language.isEmpty ? Self.undeterminedLanguage : options.language
        hb_buffer_set_language(buffer, hb_language_from_string(language, -1))

        var features = options.usesLigatures ? [] : Self.ligaturesOff
        for feature in options.features {
            features += feature.spellings.map { hb_feature_t(tag: $0.value, value: feature.value, start: 0, end: .max) }
        }
        hb_shape(handle, buffer, features, UInt32(features.count))
        return hb_buffer_allocation_successful(buffer) != 0 ? glyphs(in: buffer) : nil
    }

    private func glyphs(in buffer: OpaquePointer?) -> [ShapedGlyph] {
        var count: UInt32 = 0
        guard let infos = hb_buffer_get_glyph_infos(buffer, &count),
            let positions = hb_buffer_get_glyph_positions(buffer, nil)
        else { return [] }

        return (0..<Int(count)).map { index in
            let position = positions[index]
            return ShapedGlyph(
                id: infos[index].codepoint,
                cluster: Int(infos[index].cluster),
                source: Int(infos[index].cluster),
                advance: Double(position.x_advance) / unitsPerEm,
                offset: Point(Double(position.x_offset), -Double(position.y_offset)) / unitsPerEm)
        }
    }

    /// A colour of the font's first palette. Nil for an index beyond it, which is how a layer asks for the text's.
    private func paletteColor(at index: UInt32) -> Pixel? {
        var color: hb_color_t = 0
        var count: UInt32 = 1
        hb_ot_color_palette_get_colors(hb_font_get_face(handle), 0, index, &count, &color)
        guard count > 0 else { return nil }

        let channels = SIMD4(
            hb_color_get_red(color), hb_color_get_green(color), hb_color_get_blue(color), hb_color_get_alpha(color))
        return Pixel(straight: SIMD4<Double>(channels) / 255)
    }
}

extension HarfBuzzFont {
    /// All that a document needs of a TrueType font, whose glyphs are placed already and are drawn with no hints.
    private static let embeddedTables = ["glyf", "loca", "head", "hhea", "hmtx", "maxp", "OS/2", "post", "name"]
    /// Pinning the axes reads these, and then drops them.
    private static let variationTables = ["fvar", "avar", "gvar", "HVAR", "MVAR"]

    /// A plain TrueType font in which only these glyphs have outlines, under the numbers that they had, with each of
    /// the axes fixed at its value. Nil if the font has no TrueType outlines, or HarfBuzz cannot cut it.
    func trueTypeSubset(of glyphs: [UInt32], at axes: [FreeTypeFace.Axis]) -> [UInt8]? {
        let face = hb_font_get_face(handle)
        let outlines = hb_face_reference_table(face, Tag("glyf").value)
        defer { hb_blob_destroy(outlines) }
        guard hb_blob_get_length(outlines) > 0, let input = hb_subset_input_create_or_fail() else { return nil }
        defer { hb_subset_input_destroy(input) }

        let flags = [HB_SUBSET_FLAGS_RETAIN_GIDS, HB_SUBSET_FLAGS_NO_HINTING, HB_SUBSET_FLAGS_NOTDEF_OUTLINE]
        hb_subset_input_set_flags(input, flags.reduce(0) { $0 | $1.rawValue })
        for glyph in glyphs {
            hb_set_add(hb_subset_input_glyph_set(input), glyph)
        }
        for axis in axes {
            guard hb_subset_input_pin_axis_location(input, face, axis.tag.value, Float(axis.value)) != 0 else {
                return nil
            }
        }

        let dropped = hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG)
        hb_set_clear(dropped)
        for table in Self.embeddedTables + Self.variationTables {
            hb_set_add(dropped, Tag(table).value)
        }
        hb_set_invert(dropped)

        guard let subset = hb_subset_or_fail(face, input) else { return nil }
        defer { hb_face_destroy(subset) }
        let file = hb_face_reference_blob(subset)
        defer { hb_blob_destroy(file) }
        var size: UInt32 = 0
        guard let start = hb_blob_get_data(file, &size), size > 0 else { return nil }
        return Array(UnsafeRawBufferPointer(start: start, count: Int(size)))
    }
}

extension [ShapedGlyph] {
    /// Reverses the order of the clusters, and keeps that of the glyphs within each.
    fileprivate mutating func reverseClusters() {
        reverse()
        var start = 0
        while start < count {
            let cluster = self[start].cluster
            let end = self[start...].firstIndex { $0.cluster != cluster } ?? count
            if end - start > 1 { self[start..<end].reverse() }
            start = end
        }
    }
}

/// A glyph as shaping gives it. Its measures are in ems, y down.
struct ShapedGlyph {
    /// The glyph that every font has first, and shows for a character that it lacks.
    static let notDefined: UInt32 = 0

    let id: UInt32
    /// The index of the first code unit of its cluster.
    let cluster: Int
    /// The index of the first code unit that it shows itself, if shaping was asked to trace that, or else `cluster`.
    var source: Int
    let advance: Double
    let offset: Point
}

/// What shaping must be told besides the characters.
struct ShapingOptions {
    var script = Script.latin
    var isRightToLeft = false
    /// Empty when it is not known.
    var language = ""
    /// Ligatures that a script requires are formed either way.
    var usesLigatures = true
    /// They overrule `usesLigatures`.
    var features: [FontOptions.Feature] = []
    /// Whether to tell the glyphs of one cluster apart by their characters, which may take a second shaping.
    var tracesSources = false
}
