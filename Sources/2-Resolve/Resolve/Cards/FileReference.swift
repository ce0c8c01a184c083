import CardPressSupport

/// A file that a card names.
package struct FileReference: Hashable, Sendable {
    /// From the working folder, or absolute.
    package let path: String
    package let kind: FileSource.Kind
    /// False for the image of a hidden element, or an icon that no text shows. Such a file is not read,
    /// but it is the user's all the same, so no output may take its place.
    package let isNeeded: Bool

    package init(_ path: String, kind: FileSource.Kind, isNeeded: Bool = true) {
        self.path = path
        self.kind = kind
        self.isNeeded = isNeeded
    }
}
