import CardPressEncoders
import CardPressModel
import CardPressRendering
import CardPressSupport

/// Where the pictures of a deck go.
@nonexhaustive public enum PictureDestination: Sendable, Equatable {
    /// A folder, which is made if need be. If it holds one of the deck's card files, only cardpress's own pictures
    /// are replaced there.
    case folder(String)
    /// The same for the working folder, where only cardpress's own pictures are ever replaced.
    case workingFolder
    /// One file, for a run that has one picture. `-` is standard output.
    case file(String)

    fileprivate var folder: String {
        switch self {
        case .folder(let folder): folder
        case .workingFolder: "."
        case .file(let path): FilePath.folder(of: path)
        }
    }
}

/// How the pictures of a deck are written.
public struct WriteOptions: Sendable {
    /// The kind of file.
    public var format: PictureFormat
    /// Draws only what has changed since the last such run.
    public var isIncremental: Bool
    /// Also writes an `index.html` that shows the pictures.
    public var writesGallery: Bool
    /// Deletes cardpress's own older pictures that the run neither drew nor read, unless a card fails. It needs the
    /// whole deck, and a folder that holds no card file.
    public var prunes: Bool

    /// Makes the options.
    public init(
        format: PictureFormat = .png, isIncremental: Bool = false, writesGallery: Bool = false, prunes: Bool = false
    ) {
        self.format = format
        self.isIncremental = isIncremental
        self.writesGallery = writesGallery
        self.prunes = prunes
    }
}

/// One side of a card on the disk.
public struct WrittenPicture: Sendable {
    /// Where it is.
    public let path: String
    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// Whether the file that was there already is kept.
    public let isUnchanged: Bool
    /// Whether it is a shared back that another card has written.
    public fileprivate(set) var isRepeat: Bool = false
    /// As the gallery lists them. It is empty unless there is one.
    var elements = ""

    /// As a later round finds it, which has the gallery's item already.
    var unchanged: WrittenPicture {
        WrittenPicture(path: path, width: width, height: height, isUnchanged: true)
    }
}

extension DeckJob where Picture == WrittenPicture, Outcome == UnusedPictures {
    /// Writes a picture for each side of each card, as `cardpress render` does. It does not start if a picture would
    /// replace another, an input, or a file that is not cardpress's own.
    ///
    /// Unused pictures are looked for only when the whole deck goes to a `.folder` that holds no card file.
    public static func write(to destination: PictureDestination, options writing: WriteOptions = WriteOptions()) -> Self
    {
        Self { deck, engine, options, report in
            let gallery = writing.writesGallery ? Gallery(folder: destination.folder, isLive: false) : nil
            let exporter = try Exporter(
                deck, to: destination, writing: writing, gallery: gallery, engine: engine, options: options)

            var shown: [Gallery.Item] = []
            var hasPicture = false
            var hasFailure = false
            try report(exporter.plan.startEvent())
            for card in exporter.cards() {
                try report(.card(card))
                if let gallery { shown.append(gallery.item(for: card)) }
                hasPicture = hasPicture || !card.pictures.isEmpty
                hasFailure = hasFailure || card.hasFailed
            }
            try Cancellation.check()
            try gallery?.write(shown, notes: [])

            // A run must not succeed without the file that it was asked for, unless the card is another shard's.
            if case .file(let path) = destination, !hasPicture, !hasFailure, deck.options.shard == nil {
                throw Failure(
                    .noCards, "there is no picture to write to \(path)",
                    hint: "check \(OptionName.sides) and \(OptionName.only)")
            }
            return try exporter.unusedPictures(isOK: hasPicture && !hasFailure) { try report(.deleted($0)) }
        }
    }
}

/// Writes a deck's pictures to files.
final class Exporter: Sendable {
    let plan: Plan
    private let destination: PictureDestination
    private let writing: WriteOptions
    private let engine: RenderEngine
    /// Nil unless the run is incremental.
    private let incremental: IncrementalRun?
    private let listsElements: Bool
    /// The first card to need it writes it, and the others wait for that.
    private let sharedBack = Locked<WrittenPicture?>(nil)

    /// Plans the run, and makes the output folder unless it throws.
    init(
        _ deck: Deck, to destination: PictureDestination, writing: WriteOptions, gallery: Gallery?,
        memory: CardMemory? = nil, engine: RenderEngine, options: RenderOptions
    ) throws {
        let options = try options.saving(as: writing.format)
        if writing.prunes { try deck.options.requireWholeForPruning() }
        let outputs = Self.outputs(at: destination, writing: writing) + (gallery?.outputs ?? [])
        plan = try Plan(deck, engine: engine, options: options, writing: outputs, memory: memory)
        try plan.requireNoConflicts()
        try plan.requireCards()
        try plan.requireFit(at: destination, prunes: writing.prunes)
        if deck.options.sharesBack { try plan.requireOneBack(engine: engine) }

        self.destination = destination
        self.writing = writing
        self.engine = engine
        listsElements = gallery != nil

        let folder = destination.folder
        try Files.makeFolder(folder)
        guard writing.isIncremental else {
            incremental = nil
            return
        }
        // Such a run may write no file at all.
        TemporaryFile.removeLeftovers(in: folder)
        let journal = try Journal(folder: folder, shard: deck.options.shard)
        incremental = IncrementalRun(journal: journal, engine: engine, options: options, format: writing.format)
    }

    /// What a run writes: the pictures, and the journal if it is incremental.
    static func outputs(at destination: PictureDestination, writing: WriteOptions) -> [Output] {
        let title = "the pictures"
        let journal = writing.isIncremental ? [Journal.output(in: destination.folder)] : []
        if case .file(let path) = destination { return [Output(title, file: path, option: .output)] + journal }

        let pictures = Output(
            title, .pictures(suffix: writing.format.suffix), in: destination.folder, option: .output,
            replacing: destination == .workingFolder ? .ownPictures : .namedFolder)
        return [pictures] + journal
    }

    func cards() -> Pipeline<CardResult<WrittenPicture>> {
        // An incremental run lays out only the cards that have changed.
        plan.draw(with: engine, lead: .summaries, layingOut: incremental == nil) { [self] card in export(&card) }
    }

    /// `isOK` says whether the run drew some pictures, and all that it should.
    fileprivate func unusedPictures(isOK: Bool, onDeletion: (String) throws -> Void) throws -> UnusedPictures {
        guard plan.selection.isWhole, let folder = plan.ownFolder(at: destination) else { return UnusedPictures() }
        let pictures = plan.unusedNames(in: folder).filter { PictureMark.suffixes.contains(FilePath.suffix(of: $0)) }
        let byMark = Dictionary(grouping: pictures) { PictureMark.isOnFile(at: FilePath.join(folder, $0)) }

        var unused = UnusedPictures(byMark[true] ?? [])
        guard writing.prunes else { return unused }
        try unused.prune(in: folder, sparing: byMark[false] ?? [], isOK: isOK, onDeletion: onDeletion)
        return unused
    }

    private func export(_ card: inout DeckCard) -> [Side: WrittenPicture] {
        let inputs = incremental?.inputs(of: card) ?? [:]
        if !listsElements, !plan.selection.sharesBack, let kept = picturesIfUnchanged(of: card, inputs: inputs) {
            return kept
        }

        // Both sides are complete before either appears.
        var files: [OutputFile] = []
        if incremental != nil { card.layOut() }
        let pictures = card.paint { card, side, face in
            if plan.selection.isShared(side) { return try writeSharedBack(face, of: card) }
            let (picture, file) = try stage(face, as: side, of: card)
            if let file { files.append(file) }
            return picture
        }
        do {
            try Cancellation.check()
            if !card.result.hasFailed { try OutputFile.commit(together: files) }
        } catch {
            card.report([Diagnostic(error)])
        }

        guard !card.result.hasFailed else {
            card.result.olderFiles = olderFiles(ofCard: card.result.name)
            return [:]
        }
        for (side, face) in card.faces {
            guard let picture = pictures[side], !picture.isRepeat else { continue }
            incremental?.record(picture, showing: face, of: card, inputs: inputs[side])
        }
        return pictures
    }

    /// Nil unless every picture of the card was made from the inputs that it has now.
    private func picturesIfUnchanged(of card: DeckCard, inputs: [Side: UInt64]) -> [Side: WrittenPicture]? {
        guard let incremental, !inputs.isEmpty else { return nil }
        var pictures: [Side: WrittenPicture] = [:]
        for (side, _) in card.loaded {
            let path = path(of: side, ofCard: card.result.name)
            guard let kept = incremental.picture(at: path, madeFrom: inputs[side]) else { return nil }
            pictures[side] = kept
        }
        return pictures
    }

    /// It is put in its place at once, since other cards count on it.
    private func writeSharedBack(_ face: LaidOutFace, of card: DeckCard) throws -> WrittenPicture {
        try sharedBack.withLock { written in
            if var picture = written {
                picture.isRepeat = true
                return picture
            }
            let (picture, file) = try stage(face, as: .back, of: card)
            try file?.commit()
            written = picture
            return picture
        }
    }

    /// The file is complete, but not yet in its place. It is nil if the one that is there can stay.
    private func stage(_ face: LaidOutFace, as side: Side, of card: DeckCard) throws -> (WrittenPicture, OutputFile?) {
        let drawing = face.drawing
        let path = path(of: side, ofCard: card.result.name)
        let picture = WrittenPicture(
            path: path,
            width: drawing.list.width,
            height: drawing.list.height,
            isUnchanged: incremental?.hasSameDrawing(at: path, as: face) ?? false,
            elements: listsElements ? Gallery.elements(of: face) : "")
        guard !picture.isUnchanged else { return (picture, nil) }

        let pieces = try engine.file(of: drawing, as: writing.format, options: card.options)
        return (picture, try OutputFile(path, holding: pieces))
    }

    private func path(of side: Side, ofCard name: String) -> String {
        if case .file(let path) = destination { return path }
        let picture = plan.selection.pictureName(of: side, ofCard: name)
        return FilePath.join(destination.folder, "\(picture).\(writing.format.suffix)")
    }

    private func olderFiles(ofCard name: String) -> [String] {
        var older: [String] = []
        for side in plan.selection.takenSides where !plan.selection.isShared(side) {
            let path = path(of: side, ofCard: name)
            // When the destination is one file, both sides have the same path.
            if !older.contains(path), FileStamp(path)?.isRegular == true { older.append(path) }
        }
        return older
    }
}

/// What must hold before pictures are written.
extension Plan {
    /// Nil unless the user has named a folder that is there for the pictures alone.
    fileprivate func ownFolder(at destination: PictureDestination) -> String? {
        guard case .folder(let folder) = destination, !hasCardFile(in: folder) else { return nil }
        return folder
    }

    fileprivate func requireFit(at destination: PictureDestination, prunes: Bool) throws {
        let output = OptionName.output
        if case .file(let path) = destination, pictureCount > 1 {
            throw Failure(
                .invalidOption, "there are \(pictureCount.grouped) pictures for the one file \(path)",
                hint: "give \(output) a folder, or choose one with \(OptionName.only) and \(OptionName.sides)")
        }
        if prunes, ownFolder(at: destination) == nil {
            throw Failure(
                .invalidOption, "\(OptionName.prunes) needs a folder that holds no card file",
                hint: "name one with \(output), as in \(output.set(to: "out"))")
        }
    }

    /// Lays out every back, and throws if two differ or a card has none. A back that fails is left for its card to report.
    fileprivate func requireOneBack(engine: RenderEngine) throws {
        let option = OptionName.sharesBack
        guard selection.shard == nil else {
            throw Failure(.invalidOption, "\(option) needs the whole deck, not a shard", hint: "leave it out")
        }
        let cards = draw(with: engine, sides: [.back], lead: .summaries) { card -> [Side: Digest?] in
            card.layOut()
            let lacksBack = card.resolved.front != nil && !card.result.hasBack && !card.result.hasFailed
            return lacksBack ? [.back: nil] : card.paint { _, _, face in face.drawing.list.digest }
        }

        let hint = "leave out \(option), or take cards with one back by \(OptionName.only)"
        var first: (title: String, digest: Digest)?
        for card in cards {
            guard let back = card.pictures[.back] else { continue }
            guard let digest = back else {
                throw CardError(
                    .invalidOption, "the card \(card.title.quoted) has no back", hint: hint, at: card.location)
            }
            let expected = first ?? (title: card.title, digest: digest)
            first = expected
            guard digest != expected.digest else { continue }
            throw CardError(
                .invalidOption, "the backs of \(expected.title.quoted) and \(card.title.quoted) differ", hint: hint,
                at: card.location)
        }
    }
}
