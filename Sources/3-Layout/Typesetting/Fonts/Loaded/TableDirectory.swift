import CardPressSupport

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
