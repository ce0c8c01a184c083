import CardPressSupport

/// Where a font comes from. Programs know it as `AvailableFont.Source`, and `cardpress fonts` prints the raw value.
@nonexhaustive public enum FontSource: String, Sendable {
    /// The options or a card name it.
    case user
    /// It is compiled in.
    case bundled
    /// It is installed on this machine.
    case system
}

/// One font that could be used. Its file is opened only when it is.
package final class FontEntry: Sendable {
    /// What a font calls itself, as in `Inter-BoldItalic`, `Inter` and `Bold Italic`.
    package struct Names: Sendable {
        package var postScript: String
        package var family: String
        package var style: String
    }

    package let names: Names
    package let source: FontSource
    /// Nil for a bundled font.
    package let path: String?
    let style: FontStyle
    /// In per cent of the normal width.
    package let width: Int
    let foldedFamily: String
    let foldedPostScriptName: String
    /// The family followed by the style.
    let foldedFullName: String
    /// For a font that was asked for by its file, all the fonts in that file. No search by name need know them.
    let fileMates: [FontEntry]
    private let loaded: Lazy<Result<Font, any Error>>

    init(
        _ names: Names, style: FontStyle, width: Int = FontStyle.normalWidth, source: FontSource, path: String?,
        fileMates: [FontEntry] = [], load: @escaping @Sendable () throws -> Font
    ) {
        self.names = names
        self.source = source
        self.path = path
        self.style = style
        self.width = width
        self.fileMates = fileMates
        foldedFamily = names.family.folded
        foldedPostScriptName = names.postScript.folded
        foldedFullName = foldedFamily + names.style.folded
        loaded = Lazy { Result(catching: load) }
    }

    /// Judged by the family's name alone.
    var isSerif: Bool { foldedFamily.contains("serif") && !foldedFamily.contains("sans") }

    /// The same font, which finds its bold and italic among `fileMates` first.
    func accompanied(by fileMates: [FontEntry]) -> FontEntry {
        FontEntry(names, style: style, width: width, source: source, path: path, fileMates: fileMates) {
            try self.font()
        }
    }

    /// An instance of this variable font. Its name tells the axes that differ, as in `Inter-Regular@wght=450`.
    func moved(along axes: [FreeTypeFace.Axis], to coordinates: [Double]) -> FontEntry {
        var style = style
        var changes: [String] = []
        for (axis, coordinate) in zip(axes, coordinates) where coordinate != axis.value {
            changes.append("\(axis.tag.letters.printable)=\(coordinate.plain)")
            if axis.tag == .weightAxis { style.weight = Int(coordinate) }
        }

        var names = names
        names.postScript += "@" + changes.joined(separator: ",")
        return FontEntry(names, style: style, width: width, source: source, path: path) {
            try self.font().moved(to: coordinates)
        }
    }

    /// An instance that was dropped from its cache and made again is another object.
    func isSameFont(as other: FontEntry) -> Bool {
        self === other || (path != nil && path == other.path && names.postScript == other.names.postScript)
    }

    func font() throws -> Font {
        try loaded().get()
    }
}
