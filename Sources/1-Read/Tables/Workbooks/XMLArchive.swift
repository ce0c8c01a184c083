import CardPressSupport

/// Gathers what one XML part of a workbook says, tag by tag.
protocol XMLPart {
    mutating func take(_ event: XMLEvent)
}

/// The XML parts of a workbook's zip file.
struct XMLArchive {
    private let zip: ZipArchive

    /// Nil when the bytes are not a zip file.
    init?(_ blob: Blob) {
        guard let zip = ZipArchive(blob) else { return nil }
        self.zip = zip
    }

    /// Returns `empty` once it has taken every tag of the part at `path`, or nil when there is no such part.
    func read<Part: XMLPart>(_ path: String, into empty: Part) throws -> Part? {
        let damaged = Failure(.invalidData, "the workbook is damaged (in \(path))", hint: "save it again")
        var part = empty
        guard let reader = XMLReader(handle: { part.take($0) }) else { throw damaged }

        switch zip.unpack(path, consume: reader.read) {
        case .complete: return part
        case .missing: return nil
        case .damaged: throw damaged
        case .tooLarge: throw Limit.fileTooLarge("the unpacked workbook")
        }
    }

    /// Those of the part at `path`. They are empty when the file has none.
    func relationships(of path: String) throws -> RelationshipsPart {
        let empty = RelationshipsPart(of: path)
        return try read(empty.path, into: empty) ?? empty
    }
}
