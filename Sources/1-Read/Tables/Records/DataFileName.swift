import CardPressSupport

/// A data file as a user or a template names it, such as `deck.csv` or `deck.xlsx#Sheet`.
package struct DataFileName: Equatable, Sendable {
    package let path: String
    package let sheet: String?

    /// A `#` starts the name of a sheet only after a workbook's extension, since both names may hold one.
    package init(_ name: String) {
        let hash = name.utf8.indices.first { index in
            name.utf8[index] == UInt8(ascii: "#") && FilePath.suffix(of: String(name[..<index])).hasPrefix("xls")
        }
        path = String(name[..<(hash ?? name.endIndex)])
        sheet = hash.map { String(name[name.utf8.index(after: $0)...]) }
    }
}
