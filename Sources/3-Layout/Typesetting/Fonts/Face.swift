internal import CFreeType
import Geometry
import Support

/// One FreeType face with a library of its own. It serves one thread at a time.
final class Face {
    private var library: FT_Library?
    private let face: FT_Face
    private let data: Blob

    /// `index` is FreeType's: the face of a collection, plus a named instance shifted left by 16.
    init(_ data: Blob, index: Int, name: String) throws {
        var (library, opened) = (FT_Library?.none, FT_Face?.none)
        let failed =
            FT_Init_FreeType(&library) != 0
            || FT_New_Memory_Face(library, data.bytes.baseAddress, data.bytes.count, index, &opened) != 0
        guard !failed, let opened, opened.pointee.face_flags & FT_FACE_FLAG_SFNT != 0 else {
            FT_Done_FreeType(library)
            throw Failure("\(name) is damaged or not a font", hint: "use a TTF, OTF, TTC or WOFF file")
        }
        (self.library, face, self.data) = (library, opened, data)
    }

    deinit { FT_Done_FreeType(library) }

    static var version: String {
        var (library, parts) = (FT_Library?.none, (FT_Int(0), FT_Int(0), FT_Int(0)))
        FT_Init_FreeType(&library)
        FT_Library_Version(library, &parts.0, &parts.1, &parts.2)
        FT_Done_FreeType(library)
        return "\(parts.0).\(parts.1).\(parts.2)"
    }

    var faceCount: Int { face.pointee.num_faces }
    var instanceCount: Int { face.pointee.style_flags >> 16 & 0x7FFF }

    var names: FontEntry.Names {
        let text = { (name: UnsafePointer<CChar>?) in name.map { String(cString: $0).printable } }
        let (family, style) = (text(face.pointee.family_name) ?? "Unnamed", text(face.pointee.style_name) ?? "Regular")
        return FontEntry.Names(
            postScript: text(FT_Get_Postscript_Name(face)) ?? "\(family)-\(style)", family: family, style: style)
    }

    private var metrics: TT_OS2? { FT_Get_Sfnt_Table(face, FT_SFNT_OS2)?.load(as: TT_OS2.self) }

    var isNormalWidth: Bool {
        axes.first { $0.tag == 0x7764_7468 }.map { $0.value == 100 } ?? (metrics?.usWidthClass ?? 5 == 5)
    }

    var style: FontStyle {
        let (flags, name) = (face.pointee.style_flags, names.style.folded)
        let weight =
            axes.first { $0.tag == Self.weightTag }.map { Int($0.value) } ?? FontStyle(name: name)?.weight
            ?? metrics.map { Int($0.usWeightClass) }
        return FontStyle(
            weight: weight ?? (flags & Int(FT_STYLE_FLAG_BOLD) != 0 ? 700 : 400),
            isItalic: flags & Int(FT_STYLE_FLAG_ITALIC) != 0 || name.hasSuffix("italic") || name.hasSuffix("oblique"))
    }

    static let weightTag: UInt = 0x7767_6874

    /// A variable font's axes and where this face is on them.
    var axes: [(tag: UInt, value: Double, low: Double, high: Double)] {
        var variations: UnsafeMutablePointer<FT_MM_Var>?
        guard FT_Get_MM_Var(face, &variations) == 0, let found = variations?.pointee else { return [] }
        defer { FT_Done_MM_Var(library, variations) }
        var values = [FT_Fixed](repeating: 0, count: Int(found.num_axis))
        FT_Get_Var_Design_Coordinates(face, found.num_axis, &values)
        return values.indices.map {
            (
                found.axis[$0].tag, Double(values[$0]) / 65536, Double(found.axis[$0].minimum) / 65536,
                Double(found.axis[$0].maximum) / 65536
            )
        }
    }

    func setWeight(_ weight: Int) {
        var values = axes.map { $0.tag == Self.weightTag ? weight << 16 : Int($0.value * 65536) }
        FT_Set_Var_Design_Coordinates(face, FT_UInt(values.count), &values)
    }

    /// The plain font inside a WOFF file, which HarfBuzz cannot unpack; nil for any other file.
    var unpacked: Blob? {
        var size: FT_ULong = 0
        guard data.bytes.starts(with: "wOF".utf8), FT_Load_Sfnt_Table(face, 0, 0, nil, &size) == 0 else { return nil }
        var bytes = [UInt8](repeating: 0, count: Int(size))
        return FT_Load_Sfnt_Table(face, 0, 0, &bytes, &size) == 0 ? Blob(bytes) : nil
    }

    /// A glyph's unhinted outline in ems, y down; nil if it is damaged.
    func outline(of glyph: UInt32, emboldened: Bool) -> Path? {
        guard face.pointee.face_flags & FT_FACE_FLAG_SCALABLE != 0 else { return Path() }
        // A large size keeps the fractions of variable and composite glyphs, which font units would round.
        let size = 1024
        if face.pointee.size.pointee.metrics.x_ppem == 0 { FT_Set_Pixel_Sizes(face, FT_UInt(size), FT_UInt(size)) }
        guard FT_Load_Glyph(face, glyph, FT_Int32(FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)) == 0,
            let slot = face.pointee.glyph
        else { return nil }
        let strength = emboldened ? size * 64 / 32 : 0
        if emboldened { FT_Outline_Embolden(&slot.pointee.outline, strength) }
        let unit = 1 / Double(size * 64)
        return Path(&slot.pointee.outline).mapped(
            by: Affine(scale: Point(unit, -unit), translation: Point(-1, 1) * Double(strength / 2) * unit))
    }
}
