import CardPressModel
import CardPressTextFormats

/// Where a card or an element was read from. All origins are equal, so that a value equals its saved copy.
package struct Origin: Sendable, Equatable {
    package enum Format: Sendable {
        case native
        /// The Cards app's `.rwcard`.
        case app
    }

    /// Where some of a card's values were written, if not in its own keys: an included file, or one use of a style.
    package struct Source: Sendable {
        /// As messages show it.
        package var file: String?
        /// The folder of that file, from the card's own.
        package var folder: String
        /// The style's name.
        package var style: String?
        /// Where the file was included, or the style named.
        package var use: JSON.Position?

        package init(file: String?, folder: String, use: JSON.Position? = nil) {
            self.file = file
            self.folder = folder
            self.use = use
        }
    }

    /// The folder of a card that was made in code. Its paths start from the working folder.
    package static let noFolder: String = "."

    /// The folder that relative paths start from.
    package var folder: String = Origin.noFolder
    /// As messages show it.
    package var file: String?
    package var sources: [Source] = []
    package var format: Format = .native
    /// The record that a template was filled in with.
    package var row: Diagnostic.Location?
    /// The object it was read from.
    package var node: JSON?
    /// An element's place in that file, such as `elements[2]`.
    package var label: String?
    /// Keys that the model has no field for, kept so that saving loses nothing.
    package var otherKeys: [JSON.Member] = []

    /// How the value was written as it had just been read. It is set where the model may not hold all that `node` says.
    package var asRead: JSON?
    /// What reading warned of. A card that is a value is checked long after it was read.
    package var warnings: [Diagnostic] = []

    package init() {}

    /// What a position's `source` stands for.
    package func source(of position: JSON.Position?) -> Source {
        guard let index = position.map({ Int($0.source) - 1 }), sources.indices.contains(index) else {
            return Source(file: file, folder: Origin.noFolder)
        }
        return sources[index]
    }

    /// Returns the number by which positions know it.
    package mutating func add(_ source: Source) -> Int32 {
        sources.append(source)
        return Int32(clamping: sources.count)
    }

    package static func == (_: Origin, _: Origin) -> Bool { true }
}
