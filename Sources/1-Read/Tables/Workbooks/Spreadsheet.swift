import CardPressSupport
import CardPressTextFormats

/// A file of named sheets, read as the text that its cells show.
protocol Spreadsheet {
    var tabs: [SheetTab] { get }

    func sheet(of tab: SheetTab) throws -> Sheet
}

/// What a spreadsheet says of one of its sheets.
struct SheetTab {
    let name: String
    let isHidden: Bool
    /// Among the tabs, from 0.
    let place: Int
}

/// Nil for a text file.
func openSpreadsheet(_ blob: Blob, path: String) throws -> (any Spreadsheet)? {
    let zipSignature: [UInt8] = [0x50, 0x4B, 0x03, 0x04]
    // Of an xls file, and of an xlsx file with a password.
    let compoundFileSignature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0]

    if OpenDocument.isFlat(blob) { return try OpenDocument(flat: blob) }
    guard blob.bytes.starts(with: zipSignature) || blob.bytes.starts(with: compoundFileSignature) else { return nil }
    guard let archive = ZipArchive(blob),
        let found = try OpenDocument(archive) ?? Workbook(archive) as (any Spreadsheet)?
    else { throw Failure.unreadableSpreadsheet(suffix: FilePath.suffix(of: path)) }
    return found
}

extension Spreadsheet {
    func sheet(named name: String) throws -> Sheet {
        guard let tab = tabs.all(named: name.trimmed, by: \.name.trimmed).first else { throw noSheet(named: name) }
        return try sheet(of: tab)
    }

    /// The first that is neither hidden nor empty. But if that has none of the `wanted` names, as a sheet of notes has
    /// not, it is the first whose header has them.
    func likeliestSheet(wanted: Set<String>) throws -> Sheet {
        var first: Sheet?
        for tab in tabs where !tab.isHidden {
            let sheet = try sheet(of: tab)
            guard let header = TableSample(sheet.rows).header(wanted: wanted) else { continue }

            let isLikely = first == nil ? wanted.isEmpty || header.wantedCount > 0 : header.isConvincing
            if isLikely { return sheet }
            first = first ?? sheet
        }
        return first ?? Sheet()
    }

    func noSheet(named name: String) -> Failure {
        Failure(.invalidData, "the workbook has no sheet \(name.quoted)", hint: name.suggestion(from: tabs.map(\.name)))
    }
}

extension Failure {
    fileprivate static func unreadableSpreadsheet(suffix: String) -> Failure {
        let saving = "save or export it as .xlsx, .ods or CSV"
        return switch suffix {
        case "xls", "xlsb":
            Failure(.invalidData, "this is an .\(suffix) workbook, which cardpress does not read", hint: saving)
        case "numbers":
            Failure(.invalidData, "this is a Numbers file, which cardpress does not read", hint: saving)
        case "apkg":
            Failure(
                .invalidData, "this is an Anki package, which cardpress does not read",
                hint: #"export the deck as "Notes in Plain Text""#)
        default:
            Failure(
                .invalidData, "this is not an xlsx or ods workbook, or it is damaged or has a password", hint: saving)
        }
    }
}
