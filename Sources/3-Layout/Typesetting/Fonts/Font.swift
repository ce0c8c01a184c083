internal import CHarfBuzz
import Geometry
import Pixels
import Support

/// What is drawn for one glyph, in ems from its origin, y down.
package enum GlyphArt: Sendable {
    /// Without a colour it takes the text's.
    case outline(Outline, color: Pixel?)
    /// A PNG file and where it goes.
    case bitmap([UInt8], Digest, Rect)
}

/// A loaded face: HarfBuzz shapes it and FreeType gives its outlines. All measures are in ems.
final class Font: @unchecked Sendable {
    struct Glyph {
        var id: UInt32
        /// The first code unit of its cluster.
        var cluster: Int
        var advance: Double
        var offset: Point
    }

    let ascent: Double
    let descent: Double
    let hasColor: Bool
    private let name: String
    private let shaper: OpaquePointer?
    private let unitsPerEm: Double
    private let data: Blob
    private let drawn: Monitor<(face: Face, art: [UInt32: [GlyphArt]])>

    init(_ file: Blob, index: Int, weight: Int? = nil, name: String) throws {
        let face = try Face(file, index: index, name: name)
        if let weight { face.setWeight(weight) }
        let unpacked = face.unpacked
        (data, self.name) = (unpacked ?? file, name)
        let start = UnsafeRawPointer(data.bytes.baseAddress)?.assumingMemoryBound(to: CChar.self)
        let blob = hb_blob_create(start, UInt32(data.bytes.count), HB_MEMORY_MODE_READONLY, nil, nil)
        let tables = hb_face_create(blob, unpacked == nil ? UInt32(index & 0xFFFF) : 0)
        shaper = hb_font_create(tables)
        unitsPerEm = Double(hb_face_get_upem(tables))
        hasColor = hb_ot_color_has_png(tables) != 0 || hb_ot_color_has_layers(tables) != 0
        hb_face_destroy(tables)
        hb_blob_destroy(blob)
        let coordinates = face.axes.map { Float($0.value) }
        if !coordinates.isEmpty { hb_font_set_var_coords_design(shaper, coordinates, UInt32(coordinates.count)) }
        hb_font_make_immutable(shaper)
        var extents = hb_font_extents_t()
        hb_font_get_h_extents(shaper, &extents)
        let isSound = extents.ascender > extents.descender
        ascent = isSound ? Double(extents.ascender) / unitsPerEm : 0.8
        descent = isSound ? -Double(extents.descender) / unitsPerEm : 0.2
        drawn = Monitor((face, [:]))
    }

    deinit { hb_font_destroy(shaper) }

    static var shaperVersion: String { String(cString: hb_version_string()) }

    func has(_ scalar: Unicode.Scalar) -> Bool {
        var glyph: hb_codepoint_t = 0
        return hb_font_get_nominal_glyph(shaper, scalar.value, &glyph) != 0
    }

    /// Whether a letter and its marks can be drawn, perhaps as one glyph, though the font lacks the marks alone.
    func composes(_ cluster: Character) throws -> Bool {
        let units = Array(cluster.utf16)
        return try shape(
            units, range: units.indices, script: TextAnalysis.latin, isRightToLeft: false, language: "", ligatures: true
        ).allSatisfy { $0.id != 0 }
    }

    /// The glyphs of `text[range]` in the text's order. The rest of `text` is context for joining.
    func shape(
        _ text: [UInt16], range: Range<Int>, script: UInt32, isRightToLeft: Bool, language: String, ligatures: Bool
    ) throws -> [Glyph] {
        let buffer = hb_buffer_create()
        defer { hb_buffer_destroy(buffer) }
        hb_buffer_add_utf16(buffer, text, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
        hb_buffer_set_direction(buffer, isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR)
        hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(script))
        // Left unset, the language would come from the locale.
        hb_buffer_set_language(buffer, hb_language_from_string(language.isEmpty ? "und" : language, -1))
        let off =
            ligatures ? [] : [0x6C69_6761, 0x636C_6967].map { hb_feature_t(tag: $0, value: 0, start: 0, end: .max) }
        hb_shape(shaper, buffer, off, UInt32(off.count))
        guard hb_buffer_allocation_successful(buffer) != 0 else {
            throw Failure("the text needs too much memory in the font \(name)", hint: "shorten it, or use another font")
        }
        if isRightToLeft { hb_buffer_reverse_clusters(buffer) }
        var count: UInt32 = 0
        guard let infos = hb_buffer_get_glyph_infos(buffer, &count),
            let places = hb_buffer_get_glyph_positions(buffer, nil)
        else { return [] }
        return (0..<Int(count)).map {
            Glyph(
                id: infos[$0].codepoint, cluster: Int(infos[$0].cluster),
                advance: Double(places[$0].x_advance) / unitsPerEm,
                offset: Point(Double(places[$0].x_offset), -Double(places[$0].y_offset)) / unitsPerEm)
        }
    }

    func art(of glyph: UInt32, emboldened: Bool) throws -> [GlyphArt] {
        let key = glyph << 1 | (emboldened ? 1 : 0)
        return try drawn.with { state in
            if let known = state.art[key] { return known }
            let art =
                try bitmap(of: glyph).map { [$0] }
                ?? layers(of: glyph).compactMap { layer in
                    guard let path = state.face.outline(of: layer.glyph, emboldened: emboldened && !hasColor) else {
                        throw Failure(
                            "the font \(name) has a damaged glyph", hint: "copy the font again, or use another")
                    }
                    return path.steps.isEmpty ? nil : GlyphArt.outline(Outline(path), color: layer.color)
                }
            if state.art.count >= 4096 { state.art.removeAll() }
            state.art[key] = art
            return art
        }
    }

    private func bitmap(of glyph: UInt32) -> GlyphArt? {
        guard hasColor else { return nil }
        var (size, box, png) = (UInt32(0), hb_glyph_extents_t(), hb_ot_color_glyph_reference_png(shaper, glyph))
        defer { hb_blob_destroy(png) }
        guard let start = hb_blob_get_data(png, &size), size > 0, hb_font_get_glyph_extents(shaper, glyph, &box) != 0
        else { return nil }
        let (bytes, corner) = (
            Array(UnsafeRawBufferPointer(start: start, count: Int(size))),
            Point(Double(box.x_bearing), -Double(box.y_bearing))
        )
        return .bitmap(
            bytes, Digest(bytes),
            Rect(low: corner / unitsPerEm, high: (corner + Point(Double(box.width), -Double(box.height))) / unitsPerEm))
    }

    private func layers(of glyph: UInt32) -> [(glyph: UInt32, color: Pixel?)] {
        let tables = hb_font_get_face(shaper)
        var count = hasColor ? hb_ot_color_glyph_get_layers(tables, glyph, 0, nil, nil) : 0
        guard count > 0 else { return [(glyph, nil)] }
        var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
        hb_ot_color_glyph_get_layers(tables, glyph, 0, &count, &layers)
        return layers.map { layer in
            var (color, found) = (hb_color_t(0), UInt32(1))
            hb_ot_color_palette_get_colors(tables, 0, layer.color_index, &found, &color)
            let part = { (shift: UInt32) in Double(color >> shift & 255) / 255 }
            return (layer.glyph, found == 0 ? nil : Pixel(straight: [part(8), part(16), part(24), part(0)]))
        }
    }
}
