import CardPressImageCodecs
import CardPressModel
import CardPressSupport

/// Finds the files that a run would replace, but that cardpress did not write and the user did not name.
package struct StrangerGuard {
    /// With links resolved.
    private let cardFolders: Set<String>
    private let pictures: OutputNames

    /// For a run that reads no cards.
    package init() {
        self.init(cardFolders: [], pictures: OutputNames())
    }

    init(cardFolders: Set<String>, pictures: OutputNames) {
        self.cardFolders = cardFolders
        self.pictures = pictures
    }

    /// An error for each output that has any in its way.
    package func conflicts(with outputs: [Output]) -> [Diagnostic] {
        outputs.compactMap { output in
            let paths = strangers(inTheWayOf: output)
            guard !paths.isEmpty else { return nil }
            let them = paths.count == 1 ? "it" : "them"
            return Diagnostic(
                .error, .nameConflict,
                "\(output.title) would overwrite \(paths.abridged), which cardpress cannot tell for its own",
                hint: "delete \(them) once if an older release or an optimiser wrote \(them), "
                    + "or else choose another place with \(output.flag)")
        }
    }

    private func strangers(inTheWayOf output: Output) -> [String] {
        switch output.clearance {
        case .anything: []
        case .namedFolder where !cardFolders.contains(FilePath.resolved(output.destination.folder)): []
        case .namedFolder, .ownPictures: strangers(at: output.destination)
        case .own(let strangers): strangers()
        }
    }

    /// What is no picture, such as the list of a Tabletop Simulator deck, belongs to the pictures that it came with.
    private func strangers(at destination: Destination) -> [String] {
        let folder = FilePath.onceMade(destination.folder)
        let names = (try? Files.list(folder)) ?? []
        let paths = names.filter { pictures.mayReplace($0, at: destination) }
            .map { FilePath.join(folder, $0) }
            .filter { FileStamp($0)?.isRegular != false }
        let unmarked = paths.filter { !PictureMark.isOnGolden(at: $0) }
        guard unmarked.count < paths.count else { return unmarked }
        return unmarked.filter { PictureMark.suffixes.contains(FilePath.suffix(of: $0)) }
    }
}
