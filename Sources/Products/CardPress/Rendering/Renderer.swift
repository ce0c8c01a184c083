import CardFormats
import CardModel
import ImageCodecs
import Raster
import Support
import TextFormats
import Typesetting

/// Draws cards. Share one between threads and keep it for a whole deck: it caches what cards have in common,
/// within fixed bounds. Fonts are read once; an image file that changes is read again. It throws `CardError`.
public final class Renderer: Sendable {
    /// What holds for every card.
    public struct Options: Sendable {
        /// Font files and folders, searched after a card's own and before the bundled ones.
        public var fonts: [String] = []
        /// Whether installed fonts are searched last.
        public var usesSystemFonts: Bool = true
        /// The language of cards that name none.
        public var language: String?
        /// Takes the place of each card's bleed.
        public var bleed: Length?
        /// Draws anew at this multiple of the card's size.
        public var scale: Double = 1
        /// Picks the scale that makes the picture this many pixels wide.
        public var width: Int?
        /// Cards may read no file outside this folder, links resolved.
        public var root: String?
        /// Whether a warning fails its card.
        public var isStrict: Bool = false
        /// The most threads one call may use. Without a number, as many as there are cores.
        public var jobs: Int?
        package var threadCount: Int { min(1024, max(1, jobs ?? Environment.usableCores)) }
        /// Spends many times as long on PNG files that are somewhat smaller.
        public var prefersSmallFiles: Bool = false

        package var showsGuides: Bool = false
        /// Flattens the card on white, with square corners.
        package var isOnPaper: Bool = false

        /// The defaults.
        public init() {}
    }

    package let options: Options
    package let access: FileSource
    let images: ImageLibrary
    let fonts: FontLibrary
    let painter = Painter()
    let strips = Cache<EncodedStrip>(bytes: 48 << 20, entries: 4096) { $0.byteCount }
    let encoders = Pool<StripEncoder>()

    /// Makes a renderer. It throws if the options name a font that cannot be read.
    public convenience init(options: Options = Options()) throws {
        try self.init(options: options, access: FileSource(root: options.root))
    }

    package init(options: Options, access: FileSource) throws {
        (self.options, self.access, images) = (options, access, ImageLibrary(access: access))
        do { fonts = try FontLibrary(paths: options.fonts, usesSystem: options.usesSystemFonts, access: access) } catch
        {
            throw CardError(Diagnostic.all(in: error))
        }
    }

    package var jobs: Int { options.threadCount }
    package var allFonts: [FontEntry] { fonts.common.all }
    package var fontWarnings: [Diagnostic] { fonts.warnings }

    /// The card's front as a PNG file.
    public func png(_ card: Card) throws -> [UInt8] {
        try draw(card, options: options) { try pngFile($0, jobs: jobs).flatMap { $0 } }
    }

    /// The card's front, on white, as a JPEG file. `quality` runs from 1 to 100.
    public func jpeg(_ card: Card, quality: Int = 90) throws -> [UInt8] {
        var options = options
        options.isOnPaper = true
        return try draw(card, options: options) { try jpegFile($0, quality: quality, jobs: jobs) }
    }

    /// The card's front as pixels.
    public func bitmap(_ card: Card) throws -> Bitmap {
        try draw(card, options: options) { try bitmap($0, jobs: jobs) }
    }

    /// The warnings and errors that drawing the card's front would meet.
    public func check(_ card: Card) -> [Diagnostic] {
        do {
            let layout = try layOut(card)
            return finalised(layout.diagnostics + damagedImages(of: card), card: card.name)
        } catch { return finalised(Diagnostic.all(in: error), card: card.name) }
    }

    package func layOut(_ card: Card, options: Options? = nil) throws -> Layout {
        try CardLayouter.layOut(card, with: self, options: options ?? self.options)
    }

    package func draw<Result>(_ card: Card, options: Options, _ body: (Layout) throws -> Result) throws -> Result {
        do {
            let layout = try layOut(card, options: options)
            guard !finalised(layout.diagnostics, card: nil).hasErrors else { throw CardError(layout.diagnostics) }
            return try body(layout)
        } catch { throw CardError(finalised(diagnostics(for: error, in: [card]), card: card.name)) }
    }

    /// With the card's name, without repeats, and as errors when strict.
    func finalised(_ diagnostics: [Diagnostic], card: String?) -> [Diagnostic] {
        var seen = Set<Diagnostic>()
        return diagnostics.compactMap { found in
            var diagnostic = found
            diagnostic.card = card?.printable
            if options.isStrict { diagnostic.severity = .error }
            return seen.insert(diagnostic).inserted ? diagnostic : nil
        }
    }

    /// Gives an error met while painting its place.
    func diagnostics(for error: any Error, in cards: [Card]) -> [Diagnostic] {
        guard let damaged = error as? DamagedImage else { return Diagnostic.all(in: error) }
        let found = cards.flatMap(damagedImages)
        return found.isEmpty ? [Diagnostic(damaged.failure)] : found
    }

    /// Decodes each image that the card shows. Those that cannot even be opened are layout's to report.
    func damagedImages(of card: Card) -> [Diagnostic] {
        card.shownImages.compactMap { source, origin, key in
            guard let image = try? images.image(source, folder: card.folder) else { return nil }
            do { try painter.verify(image.picture) } catch {
                let failure = (error as? DamagedImage)?.failure ?? Failure(error)
                return origin.diagnostic(.error, Failure(failure.cause, hint: failure.hint), key: key)
            }
            return nil
        }
    }
}
