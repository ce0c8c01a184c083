import CardPressSupport
import CardPressTextFormats

/// What a user can say about a table that cannot be told from the file.
package struct TableOptions: Sendable {
    package var encoding: String?
    package var separator: UInt8?
    package var hasHeader: Bool = true

    package init() {}

    /// The text of a data file.
    func text(of blob: Blob, path: String) throws -> TextFile {
        try TextFile(blob, path: path, encoding: encoding ?? TextFile.standardEncoding)
    }
}
