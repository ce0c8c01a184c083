import CardPressModel
import CardPressRendering
import CardPressSupport

/// Keeps a folder of PNG files and a live gallery up to date with a deck, as `cardpress watch` does. Call `draw` and
/// `waitForChange` in turn. Both block.
public final class DeckWatcher {
    private typealias Job = DeckJob<WrittenPicture, UnusedPictures>

    private static let writing = WriteOptions(isIncremental: true)

    private let gallery: Gallery
    private var page: LivePage
    /// It keeps the files of the cards that are remembered, since no later round asks for those.
    private let log = FileLog()
    private var memory = CardMemory()
    /// Of the options' fonts, as the remembered cards had them.
    private var fontsDigest: Digest?
    private var options: RenderOptions
    private var deck: Deck
    private var opened: OpenDeck
    /// The cards on the gallery's page.
    private var shown: [Gallery.Item] = []
    private var watched: WatchedFiles?

    /// Makes the folder. It throws `CardError` for a missing font or a file in the way; later those only fail a round.
    /// Whatever can be `allowed` is, since a preview shows what is wrong best by showing it.
    public init(_ deck: Deck, toFolder folder: String, options: RenderOptions = RenderOptions()) throws {
        gallery = Gallery(folder: folder, isLive: true)
        page = LivePage(of: gallery)
        self.deck = deck
        self.options = options
        self.options.allowed = Set(DiagnosticCode.allowable)
        do {
            opened = try deck.open(for: options)
            let engine = try RenderEngine(options)
            let outputs = Exporter.outputs(at: .folder(folder), writing: Self.writing) + gallery.outputs
            let obstacles = try Plan(deck, engine: engine, options: options, writing: outputs).obstacles
            guard obstacles.isEmpty else { throw CardError(obstacles) }
            try Files.makeFolder(folder)
        } catch {
            throw options.reported(error)
        }
    }

    deinit {
        // The page that is left would still find its changes beside it.
        try? page.catchUp()
    }

    /// One round: it reads the deck afresh, draws what has changed and writes the gallery. A `CardError` that it
    /// throws is shown on the page too, and the next round may well succeed.
    public func draw(listener: DeckJob<WrittenPicture, UnusedPictures>.Listener = { _ in }) throws {
        memory.forgetCards(affectedBy: log.removeChanged().map { ($0, $1?.isFolder == true) })
        if memory.isEmpty { log.removeAll() }
        defer { watched = WatchedFiles(log.entries, output: gallery.folder) }

        var notes: [String] = []
        do {
            let round = try drawCards(listener: listener)
            if opened.hasBrokenFile, round.items.count < shown.count {
                // A template is half typed. The last good cards stay on the page, under the message.
                notes = round.diagnostics.map(\.description)
            } else {
                shown = round.items
            }
        } catch let error as CardError {
            if isPageClear { try? page.show(shown, notes: error.diagnostics.map(\.description)) }
            throw error
        }
        try CardError.wrapping { try page.show(shown, notes: notes) }
    }

    /// Returns when a file that the last round asked for has changed, the task is cancelled, or `isStopped` says so.
    public func waitForChange(unless isStopped: () -> Bool = { false }) {
        watched?.waitForChange { Task.isCancelled || isStopped() }
    }

    /// Whether no file is in the way of the page.
    private var isPageClear: Bool {
        var lenient = options
        lenient.isStrict = false
        guard let engine = (try? RenderEngine(lenient)) ?? (try? RenderEngine()) else { return false }
        return (try? Plan(deck, engine: engine, options: lenient, writing: gallery.outputs))?.conflicts.isEmpty == true
    }

    /// Each round has an engine of its own, so that the log hears of every file that is read again.
    private func drawCards(listener: Job.Listener) throws -> Round {
        deck = try deck.reloaded(log: log, after: opened)
        opened = try deck.open(for: options)
        let engine = try RenderEngine(options, log: log)
        // Whichever card comes first writes a shared back.
        if exchange(&fontsDigest, with: engine.fonts.digest) != engine.fonts.digest || deck.options.sharesBack {
            memory = CardMemory()
        }

        let round = Locked(Round())
        let job = Job { [gallery, memory] deck, engine, options, report in
            let exporter = try Exporter(
                deck, to: .folder(gallery.folder), writing: Self.writing, gallery: gallery, memory: memory,
                engine: engine, options: options)
            try report(exporter.plan.startEvent())
            let drawn = try Round(exporter, gallery: gallery) { try report(.card($0)) }
            round.withLock { $0 = drawn }
            return UnusedPictures()
        }
        _ = try job.run(deck, engine: engine, options: options, listener: listener)

        let finished = round.withLock { $0 }
        memory = finished.memory
        return finished
    }
}

/// What one round has made of the deck.
private struct Round: Sendable {
    private(set) var items: [Gallery.Item] = []
    private(set) var diagnostics: [Diagnostic] = []
    private(set) var memory = CardMemory()

    init() {}

    /// `report` hears of every card in the deck's order, whether it is drawn or known.
    init(_ exporter: Exporter, gallery: Gallery, report: (CardResult<WrittenPicture>) throws -> Void) throws {
        let drawn = exporter.cards()
        for slot in exporter.plan.slots {
            let cards = slot.knownCards ?? (0..<slot.plan.cardCount).compactMap { _ in drawn.next() }
            try cards.forEach(report)

            let known = slot.known ?? CardMemory.Known(cards, items: cards.map(gallery.item), in: slot)
            memory.remember(known)
            items += known.items
            diagnostics += cards.flatMap(\.diagnostics)
        }
    }
}

/// The files that a round asked for, as they were then.
///
/// They are looked at by name, again and again, which needs nothing of the system and survives an editor that saves
/// by renaming.
private struct WatchedFiles {
    private static let pollingMicroseconds: UInt32 = 50_000
    /// An editor may be between truncating a file and writing it.
    private static let settlingMicroseconds: UInt32 = 15_000

    /// A stamp is nil where there was no file.
    private var stamps: [String: FileStamp?] = [:]
    /// Writing the pictures changes the stamp of the output folder, which may be an input as well. So under each path
    /// that leads to it, the names in it are followed.
    private var outputListings: [String: [String]?] = [:]

    init(_ files: [String: FileStamp?], output: String) {
        let outputFolder = FilePath.resolved(output)
        for (path, stamp) in files {
            if stamp?.isFolder == true, FilePath.resolved(path) == outputFolder {
                outputListings.updateValue(try? Files.list(path), forKey: path)
            } else {
                stamps.updateValue(stamp, forKey: path)
            }
        }
    }

    func waitForChange(unless isStopped: () -> Bool) {
        while !isStopped(), !hasChanged {
            usleep(Self.pollingMicroseconds)
        }
        usleep(Self.settlingMicroseconds)
    }

    private var hasChanged: Bool {
        if stamps.contains(where: { path, stamp in FileStamp(path) != stamp }) { return true }
        return outputListings.contains { path, names in (try? Files.list(path)) != names }
    }
}
