import CardPressSupport
import CardPressTextFormats

/// An xlsx file, read as the text that its cells show. Section numbers in this folder are those of ECMA-376, part 1.
struct Workbook {
    private static let zipSignature: [UInt8] = [0x50, 0x4B, 0x03, 0x04]
    /// Of an xls file, and of an xlsx file with a password.
    private static let compoundFileSignature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0]
    private static let notAWorkbook = Failure(
        .invalidData, "this is not an xlsx workbook, or it is damaged or has a password",
        hint: "save or export it as .xlsx or CSV")

    private let archive: ZipArchive
    private let tabs: [WorkbookPart.Tab]
    private let relationships: RelationshipsPart
    private let formatter: CellFormatter

    /// Whether a file is a spreadsheet's own rather than text. It may still be of a kind that cannot be read.
    static func isSpreadsheet(_ blob: Blob) -> Bool {
        blob.bytes.starts(with: zipSignature) || blob.bytes.starts(with: compoundFileSignature)
    }

    init(_ blob: Blob) throws {
        guard let archive = ZipArchive(blob) else { throw Self.notAWorkbook }
        let mainPath = try archive.relationships(of: "").pathsByType["officeDocument"] ?? "xl/workbook.xml"
        // The main part of an xlsb file is binary, and that of a Word document lists no sheets.
        guard FilePath.suffix(of: mainPath) != "bin",
            let main = try archive.read(mainPath, into: WorkbookPart()), !main.tabs.isEmpty
        else { throw Self.notAWorkbook }

        self.archive = archive
        tabs = main.tabs
        relationships = try archive.relationships(of: mainPath)

        let stringsPath = relationships.pathsByType["sharedStrings"] ?? relationships.folder + "sharedStrings.xml"
        let strings = try archive.read(stringsPath, into: SharedStringsPart())?.strings ?? []
        let stylesPath = relationships.pathsByType["styles"] ?? relationships.folder + "styles.xml"
        let styles = try archive.read(stylesPath, into: StylesPart())?.styles ?? []
        formatter = CellFormatter(
            sharedStrings: strings, styles: styles, startsIn1904: main.startsIn1904,
            awaitsCalculation: main.awaitsCalculation)
    }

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

    private func sheet(of tab: WorkbookPart.Tab) throws -> Sheet {
        guard let path = relationships.pathsByID[tab.relationshipID] else { throw noSheet(named: tab.name) }
        guard let part = try archive.read(path, into: SheetPart(formatter: formatter)) else {
            throw Failure(.invalidData, "the workbook is damaged (it has no \(path))", hint: "save it again")
        }

        var sheet = part.sheet
        if let id = part.drawingID, let drawingPath = try archive.relationships(of: path).pathsByID[id] {
            for cell in try archive.read(drawingPath, into: DrawingPart())?.pictureCells ?? [] {
                sheet.anchorPicture(inColumn: cell.column, line: cell.row)
            }
        }
        guard !sheet.isTooLarge else { throw Sheet.tooManyCells }
        return sheet
    }

    private func noSheet(named name: String) -> Failure {
        Failure(.invalidData, "the workbook has no sheet \(name.quoted)", hint: name.suggestion(from: tabs.map(\.name)))
    }
}

/// A workbook's main part, which lists its sheets (section 18.2).
private struct WorkbookPart: XMLPart {
    /// What the workbook says of one sheet.
    struct Tab {
        let name: String
        /// Leads to the part that holds its cells.
        let relationshipID: String
        let isHidden: Bool
    }

    private(set) var tabs: [Tab] = []
    /// Whether dates count from 1904, as in workbooks from old Macs, rather than from 1900.
    private(set) var startsIn1904 = false
    /// Whether its writer left the formulas for a spreadsheet to work out.
    private(set) var awaitsCalculation = false

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("sheet", let attributes):
            let state = attributes["state"] ?? "visible"
            let tab = Tab(
                name: attributes["name"] ?? "", relationshipID: attributes["id"] ?? "", isHidden: state != "visible")
            tabs.append(tab)
        case .open("workbookPr", let attributes):
            if let flag = attributes["date1904"] { startsIn1904 = Self.isOn(flag) }
        case .open("calcPr", let attributes):
            awaitsCalculation = Self.isOn(attributes["fullCalcOnLoad"])
        default:
            break
        }
    }

    private static func isOn(_ flag: String?) -> Bool {
        flag == "1" || flag == "true"
    }
}

/// Says where in the zip file the parts are that one part refers to (section 9.2).
struct RelationshipsPart: XMLPart {
    /// Of the part that refers to them, ending in a slash unless it is the top of the zip file.
    let folder: String
    /// Where this list itself lies.
    let path: String
    private(set) var pathsByID: [String: String] = [:]
    /// A type is a URL that differs between editions of the standard, so the key is only its last component.
    private(set) var pathsByType: [String: String] = [:]

    /// For the part at `source`. An empty one stands for the file as a whole.
    init(of source: String) {
        let nameStart = source.lastIndex(of: "/").map(source.index(after:)) ?? source.startIndex
        folder = String(source[..<nameStart])
        path = "\(folder)_rels/\(source[nameStart...]).rels"
    }

    mutating func take(_ event: XMLEvent) {
        guard case .open("Relationship", let attributes) = event, let target = attributes["Target"] else { return }

        let path = path(ofTarget: target)
        pathsByID[attributes["Id"] ?? ""] = path
        pathsByType[FilePath.name(of: attributes["Type"] ?? "")] = path
    }

    /// A target starts at the top of the zip file or else at `folder`.
    private func path(ofTarget target: String) -> String {
        var components: [Substring] = []
        for component in FilePath.join(folder, target).split(separator: "/") where component != "." {
            if component == ".." {
                components = components.dropLast()
            } else {
                components.append(component)
            }
        }
        return components.joined(separator: "/")
    }
}
