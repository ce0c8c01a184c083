import CardPressModel
import CardPressSupport

/// Finds the inputs that a run would overwrite, among the deck's files and those on its cards' resolved lists.
/// They become the plan's `conflicts`, and a plan with conflicts is not carried out.
struct InputGuard {
    /// An output, and the inputs that lie where it goes.
    private struct Place {
        let output: Output
        /// With links resolved.
        let folder: String
        /// The paths of the inputs, by their names in that folder.
        var inputs: [String: String] = [:]
    }

    private var places: [Place]
    private var seen = Set<Digest>()
    private let files = FileSource()

    init(_ outputs: [Output]) {
        places = outputs.map { Place(output: $0, folder: FilePath.resolved($0.destination.folder)) }
    }

    /// A path may be `-`, or that of a folder of fonts.
    mutating func protect(_ paths: [String]) {
        guard !places.isEmpty else { return }
        for path in paths where seen.insert(Digest(path)).inserted {
            let stored = files.storedPath(ofInput: path)

            // If the input is a link, then replacing the link harms it, and so does replacing its target.
            // An output that is a link to an input does no harm, since writing replaces only that link.
            if Files.isLink(stored) {
                let folder = FilePath.resolved(FilePath.folder(of: stored))
                protect(FilePath.join(folder, FilePath.name(of: stored)), shownAs: path)
            }
            let target = FilePath.resolved(stored)
            protect(target, shownAs: path)
            protectFonts(in: target)
        }
    }

    /// Their names in its folder.
    var inputsAtFirstOutput: Set<String> { Set(places.prefix(1).flatMap(\.inputs.keys)) }

    /// An error for each input that an output would replace.
    func conflicts(with pictures: OutputNames) -> [Diagnostic] {
        places.flatMap { place in
            let endangered = place.inputs.filter { pictures.mayReplace($0.key, at: place.output.destination) }
            return endangered.sorted { $0.key < $1.key }.map { name, path in
                Diagnostic(
                    .error, .nameConflict, "the output \(name) would overwrite the input \(path)",
                    hint: "choose another place with \(place.output.flag)")
            }
        }
    }

    /// The folders in `resolved` are no links.
    private mutating func protect(_ resolved: String, shownAs path: String) {
        for index in places.indices where resolved.utf8.starts(with: places[index].folder.utf8) {
            guard places[index].folder == FilePath.folder(of: resolved) else { continue }
            places[index].inputs[FilePath.name(of: resolved)] = path
        }
    }

    /// A folder of fonts stands for every font file below it. Only a file that the user names can end as those do.
    private mutating func protectFonts(in folder: String) {
        for place in places {
            guard case .file(let path) = place.output.destination, FontFile.isNamed(by: path) else { continue }
            guard Files.isTaken(path), FilePath.isInside(folder, path: place.folder) else { continue }
            protect(FilePath.join(place.folder, FilePath.name(of: path)), shownAs: path)
        }
    }
}
