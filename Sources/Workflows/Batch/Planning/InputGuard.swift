import CardModel
import Support

/// Finds the inputs that a run would overwrite, among the deck's files and those on its cards' resolved lists.
/// They become the plan's `conflicts`, and a plan with conflicts is not carried out.
struct InputGuard {
    private let destination: Destination
    /// With links resolved.
    private let outputFolder: String
    /// The paths of the inputs that lie in the output folder, by their names there.
    private var inputsInFolder: [String: String] = [:]
    private var seen = Set<Digest>()

    init(_ destination: Destination) {
        self.destination = destination
        outputFolder = FilePath.resolved(destination.folder)
    }

    mutating func protect(_ paths: [String]) {
        for path in paths where path != FilePath.standardStream && seen.insert(Digest(path)).inserted {
            // If the input is a link, then replacing the link harms it, and so does replacing its target.
            // An output that is a link to an input does no harm, since writing replaces only that link.
            let link = FilePath.join(FilePath.resolved(FilePath.folder(of: path)), FilePath.name(of: path))
            let target = FilePath.resolved(path)
            for place in [link, target] where FilePath.folder(of: place) == outputFolder {
                inputsInFolder[FilePath.name(of: place)] = path
            }
        }
    }

    /// An error for each input that an output would replace.
    func conflicts(with pictures: OutputNames) -> [Diagnostic] {
        let endangered = inputsInFolder.filter { isWritten($0.key, pictures: pictures) }
        return endangered.sorted { $0.key < $1.key }.map { name, path in
            Diagnostic(
                .error, "the output \(name) would overwrite the input \(path)", hint: "choose another place with -o")
        }
    }

    private func isWritten(_ name: String, pictures: OutputNames) -> Bool {
        switch destination {
        case .folder: pictures.isWritten(name)
        case .file(let path): FilePath.name(of: path).lowercased() == name.lowercased()
        case .files(_, let prefixes): prefixes.contains { name.lowercased().hasPrefix($0.lowercased()) }
        }
    }
}
