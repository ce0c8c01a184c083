import CardPressPages
import CardPressSupport

/// Shows one round of `watch` after another in a live gallery.
///
/// The page of a large deck has megabytes, which take longer to write and to load than a card takes to draw. So it is left
/// as it is while few of its items have changed, and the script that it polls for brings just those.
struct LivePage {
    /// What the page's own file holds.
    private struct Base {
        let version: String
        /// Of its items, by their digests.
        let places: [Digest: Int]
        let stamp: FileStamp?
    }

    /// The page of fewer cards is quick enough to write in every round.
    private static let fewestItems = 400
    /// The page is written again when more than one item in so many is not in it.
    private static let itemsPerChange = 8

    private let gallery: Gallery
    private var base: Base?
    /// What is shown, if the page's own file lacks it.
    private var unwritten: (items: [Gallery.Item], notes: [String])?

    init(of gallery: Gallery) {
        self.gallery = gallery
    }

    /// `notes` are problems of the run as a whole.
    mutating func show(_ items: [Gallery.Item], notes: [String]) throws {
        guard let base = untouchedBase, items.count >= Self.fewestItems else { return try write(items, notes: notes) }
        let places = items.map { base.places[$0.digest] }
        guard places.count(where: { $0 == nil }) * Self.itemsPerChange <= items.count else {
            return try write(items, notes: notes)
        }

        let scripts = zip(items, places).map { item, place in place.map { Array(String($0).utf8) } ?? item.script }
        let version = gallery.version(of: items, notes: notes)
        try gallery.announce(gallery.page(of: scripts, notes: notes, version: version, base: base.version), as: version)
        unwritten = (items, notes)
    }

    /// Puts what is shown into the page's own file.
    func catchUp() throws {
        guard untouchedBase != nil, let (items, notes) = unwritten else { return }
        let version = gallery.version(of: items, notes: notes)
        try gallery.page(of: items.map(\.script), notes: notes, version: version).write(in: gallery.folder)
    }

    /// Nil if anything else has changed the file.
    private var untouchedBase: Base? { base?.stamp == stamp ? base : nil }

    private var stamp: FileStamp? { FileStamp(Page.path(in: gallery.folder)) }

    private mutating func write(_ items: [Gallery.Item], notes: [String]) throws {
        base = nil
        unwritten = nil
        try gallery.write(items, notes: notes)
        let places = Dictionary(zip(items.map(\.digest), items.indices)) { first, _ in first }
        base = Base(version: gallery.version(of: items, notes: notes), places: places, stamp: stamp)
    }
}
