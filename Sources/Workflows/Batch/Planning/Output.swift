import CardPressEncoders
import CardPressModel
import CardPressSupport

/// Something that a run writes: some files in one folder.
package struct Output: Sendable {
    package enum Names: Sendable {
        /// One picture for each side of each card, with that extension.
        case pictures(suffix: String)
        /// One file, by its path. `-` is standard output.
        case one(String)
        /// Files whose names start with these prefixes.
        case starting(with: [String])
    }

    /// What it may take the place of. That is never an input.
    package enum Clearance: Sendable {
        /// Whatever is there, since the user has named that very file, or since nothing will be written.
        case anything
        /// Whatever is in a folder that the user has named. If that holds a card file, only cardpress's own pictures.
        case namedFolder
        case ownPictures
        /// Only what cardpress has written. The function finds the paths of what else is in the way in the folder.
        case own(strangers: @Sendable (_ folder: String) -> [String])
    }

    /// Such as "the report".
    package let title: String
    /// A path that shows what the folder will hold once it is made, even if it was named as `new/..`.
    package let folder: String
    package let files: Names
    /// What chooses its place.
    package let option: OptionName
    let clearance: Clearance
    /// The files that it is made from, besides those of the deck.
    package var inputs: [String] = []

    package init(
        _ title: String, _ files: Names, in folder: String, option: OptionName,
        replacing clearance: Clearance = .namedFolder
    ) {
        self.title = title
        self.folder = FilePath.onceMade(folder)
        self.files = files
        self.option = option
        self.clearance = clearance
    }

    package init(_ title: String, file path: String, option: OptionName, replacing clearance: Clearance = .anything) {
        self.init(title, .one(path), in: FilePath.folder(of: path), option: option, replacing: clearance)
    }

    /// An error for each output that would take the place of one before it in the list.
    package static func collisions(among outputs: [Output]) -> [Diagnostic] {
        outputs.enumerated().compactMap { index, output in
            outputs[..<index].first(where: output.overlaps).map { victim in
                output.conflict("\(output.title) would overwrite \(victim.title) in \(victim.folder)")
            }
        }
    }

    /// An error that another place for it would mend.
    package func conflict(_ message: String) -> Diagnostic {
        Diagnostic(.error, .nameConflict, message, hint: "choose another place with \(option)")
    }

    /// Whether a file of that name in its folder could be one of these, letter case aside.
    fileprivate func mayHold(_ name: String) -> Bool {
        switch files {
        case .pictures(let suffix): FilePath.suffix(of: name) == suffix
        case .one(let path): path != FilePath.standardStream && FilePath.name(of: path).caseFolded == name.caseFolded
        case .starting(let prefixes): prefixes.contains { name.caseFolded.hasPrefix($0.caseFolded) }
        }
    }

    private func overlaps(_ other: Output) -> Bool {
        guard FilePath.resolved(folder) == FilePath.resolved(other.folder) else { return false }
        return sampleNames.contains(where: other.mayHold) || other.sampleNames.contains(where: mayHold)
    }

    /// A name for each kind of file that goes here.
    private var sampleNames: [String] {
        switch files {
        case .pictures(let suffix): ["card." + suffix]
        case .one(let path): [FilePath.name(of: path)]
        case .starting(let prefixes): prefixes
        }
    }
}

/// The file names that a deck's pictures take in one folder, letter case and the form of accents aside, as on macOS.
struct OutputNames: Sendable {
    /// It is kept small, since a deck may have a million pictures.
    private struct Claim {
        /// A place in `cardFiles`.
        let file: Int32
        /// 0 if there is none.
        let line: Int32
        /// Tells the name from the same one in another letter case, or with its accents stored otherwise.
        let spelling: Int32
        let isWritten: Bool
    }

    private var claims: [Digest: Claim] = [:]
    private var cardFiles: [String] = []

    /// Those of a folder's names that no picture has. A card that is renamed from `Owl` to `owl` leaves `Owl.png`
    /// behind only if `owl.png` has appeared beside it: on some disks the two are one file.
    func unclaimed(among names: [String]) -> [String] {
        let exact = names.filter { claims[Self.key($0)]?.spelling == Self.spelling(of: $0) }
        let keysOfExact = Set(exact.map(Self.key))
        return names.filter { name in
            let key = Self.key(name)
            guard let claim = claims[key] else { return true }
            return claim.spelling != Self.spelling(of: name) && keysOfExact.contains(key)
        }
    }

    /// Whether this run, or another shard of it, may write a file of that name there.
    func mayReplace(_ name: String, by output: Output) -> Bool {
        guard case .pictures = output.files else { return output.mayHold(name) }
        return claims[Self.key(name)]?.isWritten == true
    }

    /// Whether the output's folder has a file that it may replace, or one that may be told of as an unused picture.
    func hasFileAtStake(in output: Output) -> Bool {
        let names = (try? Files.names(in: output.folder)) ?? []
        return names.contains { mayReplace($0, by: output) } || unclaimed(among: names).contains(where: output.mayHold)
    }

    /// Gives the place of an earlier card that has the same name, unless neither picture is written.
    mutating func claim(_ name: String, for card: Diagnostic.Location, isWritten: Bool) -> Diagnostic.Location? {
        let key = Self.key(name)
        if let first = claims[key] {
            guard isWritten || first.isWritten else { return nil }
            return Diagnostic.Location(file: cardFiles[Int(first.file)], line: first.line > 0 ? Int(first.line) : nil)
        }
        if cardFiles.last != card.file { cardFiles.append(card.file) }
        claims[key] = Claim(
            file: Int32(clamping: cardFiles.count - 1),
            line: Int32(clamping: card.line ?? 0),
            spelling: Self.spelling(of: name),
            isWritten: isWritten)
        return nil
    }

    private static func key(_ name: String) -> Digest { Digest(name.caseFolded) }

    private static func spelling(of name: String) -> Int32 { Int32(truncatingIfNeeded: Digest(name).low) }
}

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
        places = outputs.map { Place(output: $0, folder: FilePath.resolved($0.folder)) }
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
            let endangered = place.inputs.filter { pictures.mayReplace($0.key, by: place.output) }
            return endangered.sorted { $0.key < $1.key }.map { name, path in
                place.output.conflict("the output \(name) would overwrite the input \(path)")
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
            guard case .one(let path) = place.output.files, FontFile.isNamed(by: path) else { continue }
            guard Files.isTaken(path), FilePath.isInside(folder, path: place.folder) else { continue }
            protect(FilePath.join(place.folder, FilePath.name(of: path)), shownAs: path)
        }
    }
}

/// Finds the files that a run would replace, but that cardpress did not write and the user did not name.
package struct StrangerGuard {
    /// With links resolved.
    var cardFolders: Set<String> = []
    var pictures = OutputNames()

    package static let withoutCards: StrangerGuard = StrangerGuard()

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
                    + "or else choose another place with \(output.option)")
        }
    }

    private func strangers(inTheWayOf output: Output) -> [String] {
        switch output.clearance {
        case .anything: []
        case .namedFolder where !cardFolders.contains(FilePath.resolved(output.folder)): []
        case .namedFolder, .ownPictures: unmarkedFiles(inTheWayOf: output)
        case .own(let strangers): strangers(output.folder)
        }
    }

    /// What is no picture, such as the list of a Tabletop Simulator deck, belongs to the pictures that it came with.
    private func unmarkedFiles(inTheWayOf output: Output) -> [String] {
        let names = (try? Files.list(output.folder)) ?? []
        let paths = names.filter { pictures.mayReplace($0, by: output) }
            .map { FilePath.join(output.folder, $0) }
            .filter { FileStamp($0)?.isRegular != false }
        let unmarked = paths.filter { !PictureMark.isOnGolden(at: $0) }
        guard unmarked.count < paths.count else { return unmarked }
        return unmarked.filter { PictureMark.suffixes.contains(FilePath.suffix(of: $0)) }
    }
}
