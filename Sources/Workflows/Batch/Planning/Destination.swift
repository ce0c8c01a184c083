import CardPressSupport

/// Where a run's files go.
package enum Destination: Sendable {
    /// One picture for each side of each card, with that extension.
    case folder(String, suffix: String)
    /// One file; `-` is standard output.
    case file(String)
    /// Some files in a folder, whose names start with these prefixes.
    case files(in: String, prefixes: [String])

    /// The folder that the files are in.
    package var folder: String {
        switch self {
        case .folder(let folder, _), .files(let folder, _): folder
        case .file(let path): FilePath.folder(of: path)
        }
    }

    /// `name` is a picture's, without the extension.
    package func path(of name: String) -> String {
        switch self {
        case .folder(let folder, let suffix): FilePath.join(folder, "\(name).\(suffix)")
        case .file(let path): path
        case .files(let folder, _): FilePath.join(folder, name)
        }
    }

    /// Whether a file of that name in `folder` could be one of these, letter case aside.
    func mayHold(_ name: String) -> Bool {
        switch self {
        case .folder(_, let suffix): FilePath.suffix(of: name) == suffix
        case .file(let path): path != FilePath.standardStream && FilePath.name(of: path).caseFolded == name.caseFolded
        case .files(_, let prefixes): prefixes.contains { name.caseFolded.hasPrefix($0.caseFolded) }
        }
    }

    func overlaps(_ other: Destination) -> Bool {
        guard FilePath.resolved(folder) == FilePath.resolved(other.folder) else { return false }
        return sampleNames.contains(where: other.mayHold) || other.sampleNames.contains(where: mayHold)
    }

    /// A name for each kind of file that goes here.
    private var sampleNames: [String] {
        switch self {
        case .folder(_, let suffix): ["card." + suffix]
        case .file(let path): [FilePath.name(of: path)]
        case .files(_, let prefixes): prefixes
        }
    }
}
