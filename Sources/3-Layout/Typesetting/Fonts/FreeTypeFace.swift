internal import CardPressCFreeType
import CardPressGeometry
import CardPressSupport

/// One FreeType face with a library of its own. It serves one thread at a time.
final class FreeTypeFace {
    /// One of the ways in which a variable font varies, and where this face is on it.
    struct Axis {
        let tag: Tag
        let value: Double
        let minimum: Double
        let maximum: Double

        func reaches(_ value: Double) -> Bool {
            minimum <= value && value <= maximum
        }
    }

    /// One, in the 16.16 fixed-point numbers of axes.
    private static let fixedOne = 65536.0
    /// Outlines are loaded at this size. A large one keeps the fractions of variable and composite glyphs, which font
    /// units would round.
    private static let pixelsPerEm: FT_UInt = 1024
    /// Outlines come in 26.6 fixed-point numbers, 64 to the pixel.
    private static let outlineUnitsPerEm = Int(pixelsPerEm) * 64
    /// How much thicker an imitated bold makes the strokes, in outline units.
    private static let emboldening = outlineUnitsPerEm / 32
    /// How the signatures `wOFF` and `wOF2` both start.
    private static let woffSignature = "wOF"
    /// What OpenType's `usWidthClass` stands for, from class 1 to class 9.
    private static let classWidths = [50, 63, 75, 87, 100, 113, 125, 150, 200]

    let index: FontIndex
    private let library: FT_Library?
    private let face: FT_Face
    /// FreeType reads these bytes in place.
    private let data: Blob

    /// `name` is what a message calls the file.
    init(_ data: Blob, index: FontIndex, name: String) throws {
        var library: FT_Library?
        var face: FT_Face?
        guard FT_Init_FreeType(&library) == 0,
            FT_New_Memory_Face(library, data.bytes.baseAddress, data.bytes.count, index.packed, &face) == 0,
            let face, face.pointee.face_flags & FT_FACE_FLAG_SFNT != 0
        else {
            FT_Done_FreeType(library)
            throw Failure(.invalidFont, "\(name) is damaged or not a font", hint: "use a TTF, OTF, TTC or WOFF file")
        }
        self.index = index
        self.library = library
        self.face = face
        self.data = data

        // FreeType has checked the length of a WOFF file in unpacking it.
        if !isWOFF, TableDirectory(data: data, font: index.font).isCutShort {
            throw Failure(.invalidFont, "the font \(name) is cut short", hint: "copy or download it again")
        }
        if index.instance != 0 { restoreNegativeCoordinates() }
    }

    deinit {
        FT_Done_FreeType(library)
    }

    static var version: String {
        var library: FT_Library?
        FT_Init_FreeType(&library)
        defer { FT_Done_FreeType(library) }

        var major: FT_Int = 0
        var minor: FT_Int = 0
        var patch: FT_Int = 0
        FT_Library_Version(library, &major, &minor, &patch)
        return "\(major).\(minor).\(patch)"
    }

    /// More than one in a collection.
    var fontCount: Int { face.pointee.num_faces }

    /// The number of a variable font's named instances, which FreeType keeps in bits 16 to 30 of the style flags.
    var instanceCount: Int { face.pointee.style_flags >> 16 & 0x7FFF }

    var names: FontEntry.Names {
        let family = Self.text(face.pointee.family_name) ?? "Unnamed"
        let style = Self.text(face.pointee.style_name) ?? "Regular"
        let postScript = Self.text(FT_Get_Postscript_Name(face)) ?? "\(family)-\(style)"
        return FontEntry.Names(postScript: postScript, family: family, style: style)
    }

    var style: FontStyle {
        let name = names.style.folded
        let isItalic = hasStyleFlag(FT_STYLE_FLAG_ITALIC) || FontStyle.slantSuffix(of: name) != nil
        return FontStyle(weight: weight(styleName: name), isItalic: isItalic)
    }

    var width: Int {
        if let axis = axis(.widthAxis) { return Int(axis.value) }
        guard let os2Table else { return FontStyle.normalWidth }
        return Self.classWidths[min(max(1, Int(os2Table.usWidthClass)), Self.classWidths.count) - 1]
    }

    /// Empty unless the font is variable.
    var axes: [Axis] {
        var variations: UnsafeMutablePointer<FT_MM_Var>?
        guard FT_Get_MM_Var(face, &variations) == 0, let found = variations?.pointee else { return [] }
        defer { FT_Done_MM_Var(library, variations) }

        var values = [FT_Fixed](repeating: 0, count: Int(found.num_axis))
        FT_Get_Var_Design_Coordinates(face, found.num_axis, &values)
        return values.enumerated().map { number, value in
            let axis = found.axis[number]
            return Axis(
                tag: Tag(value: UInt32(truncatingIfNeeded: axis.tag)),
                value: Double(value) / Self.fixedOne,
                minimum: Double(axis.minimum) / Self.fixedOne,
                maximum: Double(axis.maximum) / Self.fixedOne)
        }
    }

    func axis(_ tag: Tag) -> Axis? {
        axes.first { $0.tag == tag }
    }

    /// One for each axis, and within its range.
    func setCoordinates(_ coordinates: [Double]) {
        var values = coordinates.map { FT_Fixed($0 * Self.fixedOne) }
        FT_Set_Var_Design_Coordinates(face, FT_UInt(values.count), &values)
    }

    /// Whether its licence bits let a document hold a part of its outlines (OpenType, OS/2, `fsType`).
    var mayBeEmbedded: Bool {
        let bits = Int32(FT_Get_FSType_Flags(face))
        // Where old fonts set several of the first three, the most generous counts.
        let usage =
            FT_FSTYPE_RESTRICTED_LICENSE_EMBEDDING | FT_FSTYPE_PREVIEW_AND_PRINT_EMBEDDING
            | FT_FSTYPE_EDITABLE_EMBEDDING
        return bits & usage != FT_FSTYPE_RESTRICTED_LICENSE_EMBEDDING
            && bits & (FT_FSTYPE_NO_SUBSETTING | FT_FSTYPE_BITMAP_EMBEDDING_ONLY) == 0
    }

    /// False for a font of bitmaps alone.
    var hasOutlines: Bool { face.pointee.face_flags & FT_FACE_FLAG_SCALABLE != 0 }

    /// The number that a table starts with. Nil if the font has no such table.
    func version(ofTable tag: Tag) -> UInt16? {
        var version: UInt16 = 0
        var size = FT_ULong(MemoryLayout.size(ofValue: version))
        let error = withUnsafeMutableBytes(of: &version) { bytes in
            FT_Load_Sfnt_Table(face, FT_ULong(tag.value), 0, bytes.bindMemory(to: UInt8.self).baseAddress, &size)
        }
        return error == 0 ? UInt16(bigEndian: version) : nil
    }

    /// The plain font inside a WOFF file, which HarfBuzz cannot unpack; nil for any other file.
    var unpacked: Blob? {
        guard isWOFF else { return nil }
        let wholeFont: FT_ULong = 0
        var size: FT_ULong = 0
        guard FT_Load_Sfnt_Table(face, wholeFont, 0, nil, &size) == 0 else { return nil }

        var bytes = [UInt8](repeating: 0, count: Int(size))
        guard FT_Load_Sfnt_Table(face, wholeFont, 0, &bytes, &size) == 0 else { return nil }
        return Blob(bytes)
    }

    /// A glyph's unhinted outline in ems, y down; nil if it is damaged.
    func outline(of glyph: UInt32, emboldened: Bool) -> Path? {
        guard hasOutlines else { return Path() }
        let hasSize = face.pointee.size.pointee.metrics.x_ppem != 0
        if !hasSize { FT_Set_Pixel_Sizes(face, Self.pixelsPerEm, Self.pixelsPerEm) }

        let flags = FT_Int32(FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)
        guard FT_Load_Glyph(face, glyph, flags) == 0, let slot = face.pointee.glyph else { return nil }
        let strength = emboldened ? Self.emboldening : 0
        if emboldened { FT_Outline_Embolden(&slot.pointee.outline, strength) }

        // FreeType thickens up and to the right, so half of that is taken back.
        let unit = 1 / Double(Self.outlineUnitsPerEm)
        let toEms = Affine(scale: Point(unit, -unit), translation: Point(-1, 1) * Double(strength / 2) * unit)
        return Path(&slot.pointee.outline).mapped(by: toEms)
    }

    /// FreeType 2.12 reads a named instance's coordinates without their sign, so that a slant of -10 becomes 65,526.
    private func restoreNegativeCoordinates() {
        let read = axes.map(\.value)
        let signed = read.map { Double(Int32(truncatingIfNeeded: Int($0 * Self.fixedOne))) / Self.fixedOne }
        if signed != read { setCoordinates(signed) }
    }

    private var isWOFF: Bool { data.bytes.starts(with: Self.woffSignature.utf8) }

    private var os2Table: TT_OS2? { FT_Get_Sfnt_Table(face, FT_SFNT_OS2)?.load(as: TT_OS2.self) }

    /// The first of these that the face has: a weight axis, a folded style name that is known, an OS/2 table.
    private func weight(styleName: String) -> Int {
        if let axis = axis(.weightAxis) { return Int(axis.value) }
        if let named = FontStyle(name: styleName) { return named.weight }
        if let os2Table { return Int(os2Table.usWeightClass) }
        return hasStyleFlag(FT_STYLE_FLAG_BOLD) ? FontStyle.bold : FontStyle.regular
    }

    private func hasStyleFlag(_ flag: Int32) -> Bool {
        face.pointee.style_flags & Int(flag) != 0
    }

    private static func text(_ name: UnsafePointer<CChar>?) -> String? {
        name.map { String(cString: $0).printable }
    }
}

/// Which font of a file is meant.
struct FontIndex {
    /// The font in a collection, from 0.
    var font = 0
    /// The named instance of a variable font, from 1. Its default is 0.
    var instance = 0
}

/// FreeType and Fontconfig hold both numbers in one, with the instance above the font.
extension FontIndex {
    private static let instanceShift = 16
    private static let fontMask = 0xFFFF

    init(packed: Int) {
        self.init(font: packed & Self.fontMask, instance: packed >> Self.instanceShift)
    }

    var packed: Int { instance << Self.instanceShift | font }
}

/// The list of tables at the start of a font (OpenType, "Organization of an OpenType font").
///
/// FreeType and HarfBuzz both take a table that is cut off for one that the font never had, so neither can tell that
/// a file is incomplete.
struct TableDirectory {
    /// Offsets and sizes in bytes.
    private enum Layout {
        static let collectionFonts = 12
        static let collectionEntrySize = 4
        static let tableCount = 4
        static let records = 12
        static let recordSize = 16
        static let tableOffset = 8
        static let tableLength = 12
    }

    /// Signatures, glyph names and hints, whose loss changes no picture.
    private static let unusedTables = Set(["DSIG", "post", "gasp", "prep", "fpgm", "cvt "].map(Tag.init))

    /// A plain font or a collection, not a WOFF file.
    let data: Blob
    /// The font in a collection, from 0.
    let font: Int

    /// Whether the file ends before one of the tables that text is set with does.
    var isCutShort: Bool {
        let isCollection = number(at: 0) == Tag.collection.value
        let start = isCollection ? Int(number(at: Layout.collectionFonts + font * Layout.collectionEntrySize)) : 0
        let tableCount = Int(number(at: start + Layout.tableCount, size: 2))

        return (0..<tableCount).contains { index in
            let record = start + Layout.records + index * Layout.recordSize
            let offset = Int(number(at: record + Layout.tableOffset))
            let length = Int(number(at: record + Layout.tableLength))
            let isWhole = length == 0 || offset + length <= data.bytes.count
            return !isWhole && !Self.unusedTables.contains(Tag(value: number(at: record)))
        }
    }

    /// Big-endian. Bytes beyond the end of the file are left out.
    private func number(at offset: Int, size: Int = 4) -> UInt32 {
        data.bytes.dropFirst(offset).prefix(size).reduce(0) { $0 << 8 | UInt32($1) }
    }
}
