import CardPressSupport
import CardPressTextFormats

/// An xlsx file, read as the text that its cells show. Section numbers for it are those of ECMA-376, part 1.
struct Workbook: Spreadsheet {
    let tabs: [SheetTab]
    private let archive: ZipArchive
    /// For each tab, what leads to the part that holds its cells.
    private let relationshipIDs: [String]
    private let relationships: RelationshipsPart
    private let formatter: CellFormatter

    /// Nil if it is another kind of zip file.
    init?(_ archive: ZipArchive) throws {
        let mainPath = try archive.relationships(of: "").pathsByType["officeDocument"] ?? "xl/workbook.xml"
        // The main part of an xlsb file is binary, and that of a Word document lists no sheets.
        guard FilePath.suffix(of: mainPath) != "bin",
            let main = try archive.read(mainPath, into: WorkbookPart()), !main.tabs.isEmpty
        else { return nil }

        self.archive = archive
        tabs = main.tabs
        relationshipIDs = main.relationshipIDs
        relationships = try archive.relationships(of: mainPath)

        let stringsPath = relationships.pathsByType["sharedStrings"] ?? relationships.folder + "sharedStrings.xml"
        let strings = try archive.read(stringsPath, into: SharedStringsPart())?.strings ?? []
        let stylesPath = relationships.pathsByType["styles"] ?? relationships.folder + "styles.xml"
        let styles = try archive.read(stylesPath, into: StylesPart())?.styles ?? []
        formatter = CellFormatter(
            sharedStrings: strings, styles: styles, startsIn1904: main.startsIn1904,
            awaitsCalculation: main.awaitsCalculation)
    }

    func sheet(of tab: SheetTab) throws -> Sheet {
        guard let path = relationships.pathsByID[relationshipIDs[tab.place]] else { throw noSheet(named: tab.name) }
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
}

/// A workbook's main part, which lists its sheets (section 18.2).
private struct WorkbookPart: XMLPart {
    private(set) var tabs: [SheetTab] = []
    private(set) var relationshipIDs: [String] = []
    /// Whether dates count from 1904, as in workbooks from old Macs, rather than from 1900.
    private(set) var startsIn1904 = false
    /// Whether its writer left the formulas for a spreadsheet to work out.
    private(set) var awaitsCalculation = false

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("sheet", let attributes):
            let state = attributes["state"] ?? "visible"
            tabs.append(SheetTab(name: attributes["name"] ?? "", isHidden: state != "visible", place: tabs.count))
            relationshipIDs.append(attributes["id"] ?? "")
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
