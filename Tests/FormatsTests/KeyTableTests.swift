import CardPressFormats
import CardPressModel
import CardPressTestSupport
import CardPressTextFormats
import Foundation
import Testing

/// Holds the manual's tables of keys to the declarations. A comment such as `<!-- keys: text group -->` before a table
/// names the objects that its keys belong to.
struct KeyTableTests {
    private struct Row {
        let objects: [String]
        let names: [String]
        /// Nil if its table has no such column.
        let defaults: String?
        /// The whole page.
        let page: String
    }

    private static let objects: [String: KeySet] = [
        "card": .card, "image": .image, "text": .text, "shape": .shape, "group": .group, "transform": .transform,
        "shadow": .shadow, "border": .border, "gradient": .gradient, "icon": .icon, "sides": .sides,
    ]

    private var rows: [Row] = []

    init() throws {
        for name in try FileManager.default.contentsOfDirectory(atPath: project + "/docs") where name.hasSuffix(".md") {
            let page = try String(contentsOfFile: "\(project)/docs/\(name)", encoding: .utf8)
            for table in page.matches(of: /<!-- keys: ([\w ]+) -->\n((?:\|.*\n)+)/) {
                let lines = table.2.split(separator: "\n").map { $0.split(separator: "|").map(String.init) }
                rows += lines.dropFirst(2).map { cells in
                    Row(
                        objects: table.1.split(separator: " ").map(String.init),
                        names: cells[0].matches(of: /`([$\w]+)`/).map { String($0.1) },
                        defaults: lines[0][1] == " Default " ? cells[1].trimmingCharacters(in: .whitespaces) : nil,
                        page: page)
                }
            }
        }
    }

    private func keys(of row: Row) -> [AnyKey] {
        row.names.compactMap { name in Self.objects[row.objects[0]]?.all.first { $0.name == name } }
    }

    @Test func everyKeyInATableIsDeclaredForItsObjects() throws {
        try #require(!rows.isEmpty)
        for row in rows {
            for object in row.objects {
                let declared = try #require(Self.objects[object]).all.map(\.name)
                #expect(row.names.filter { !declared.contains($0) } == [], "in \(object)")
            }
        }
    }

    @Test func everyDeclaredKeyIsInATable() {
        let listed = Set(rows.flatMap(keys))
        let unlisted = Set(Self.objects.values.flatMap(\.all)).subtracting(listed)
        #expect(unlisted.map(\.name).sorted() == [])
    }

    @Test func everyDefaultIsTheDeclaredOne() {
        for row in rows {
            for key in keys(of: row) {
                guard let standard = key.json(in: KeyValues(.card), nested: \.json),
                    standard.text?.isEmpty == false || standard.items?.isEmpty == false
                else { continue }
                let spellings = [standard.text ?? "", standard.written()].flatMap { [$0, "`\($0)`"] }
                let shown = row.defaults.map { [$0] + $0.components(separatedBy: ", ") } ?? []
                #expect(
                    shown.contains { !$0.isEmpty && spellings.contains($0) }, "\(key.name) is \(standard.written())")
            }
        }
    }

    @Test func everyChoiceIsOnThePageOfItsKey() {
        for row in rows {
            for key in keys(of: row) {
                guard case .names(let choices) = key.form else { continue }
                #expect(choices.filter { !row.page.contains($0) } == [], "of \(key.name)")
            }
        }
    }
}
