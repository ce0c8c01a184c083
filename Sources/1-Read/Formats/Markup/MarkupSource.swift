import CardPressSupport

/// A text's bytes, and where a template's fields start and end in them.
struct MarkupSource {
    struct Piece {
        let bytes: ArraySlice<UInt8>
        /// The number of the field that it starts in.
        let field: Int?
    }

    /// A place where a field starts or ends.
    private struct Boundary {
        let index: Int
        /// The number of the field that starts there.
        let field: Int?
    }

    let bytes: [UInt8]
    private let boundaries: [Boundary]

    /// A field may be a part of an icon's token or of an entity, as in `:{{suit}}:`. Those stay whole.
    init(_ text: String, fields: [Range<Int>], icons: IconTokens) {
        let bytes = Array(text.utf8)
        self.bytes = bytes
        boundaries = fields.enumerated().flatMap { number, field in
            [Boundary(index: field.lowerBound, field: number), Boundary(index: field.upperBound, field: nil)]
        }.map { boundary in
            var index = boundary.index
            while index > 0, index < bytes.count,
                icons.covers(index - 1..<index + 1, of: bytes) || Entities.straddles(index, in: bytes)
            {
                index += 1
            }
            return Boundary(index: index, field: boundary.field)
        }
    }

    /// Some bytes, split at each boundary among them.
    func pieces(of range: Range<Int>) -> [Piece] {
        var field = boundaries.last { $0.index <= range.lowerBound }?.field
        var start = range.lowerBound
        var pieces: [Piece] = []
        for boundary in boundaries where boundary.index > range.lowerBound && boundary.index < range.upperBound {
            if boundary.index > start { pieces.append(Piece(bytes: bytes[start..<boundary.index], field: field)) }
            start = boundary.index
            field = boundary.field
        }
        return pieces + [Piece(bytes: bytes[start..<range.upperBound], field: field)]
    }
}
