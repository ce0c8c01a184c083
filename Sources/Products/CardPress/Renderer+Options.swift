import CardPressDrawing
import CardPressModel
import CardPressRendering

extension Renderer {
    /// What holds for every card.
    public struct Options: Sendable {
        /// Font files and folders, searched after a card's own and before the bundled ones.
        public var fonts: [String] = []
        /// The contents of font files, searched before `fonts`. Texts ask for them by their names.
        public var fontFiles: [[UInt8]] = []
        /// Whether installed fonts are searched last.
        public var usesSystemFonts: Bool = true
        /// The language of cards that name none.
        public var language: String?
        /// Takes the place of each card's bleed.
        public var bleed: Length?
        /// For finished art: lays each card out with no bleed, and fills the bleed with mirror images of its edges.
        public var extendsBleed: Bool = false
        /// Turns each finished front, and each back the other way.
        public var rotation: PictureRotation = .upright
        /// Draws anew at this multiple of the card's size.
        public var scale: Double = 1
        /// Picks the scale that makes the picture this many pixels wide.
        public var width: Int?
        /// Cards may read no file outside this folder, links resolved.
        public var root: String?
        /// Whether a warning fails its card.
        public var isStrict: Bool = false
        /// The errors that become warnings, which `isStrict` passes, so that the card is drawn with something lacking.
        /// Only `textCut`, `missingGlyph`, `unknownFont`, `leftOut` and `doubtfulData` can be allowed.
        public var allowed: Set<DiagnosticCode> = []
        /// Warns also of what would print badly: small text, text near the cut, coarse pictures and art with no bleed.
        public var checksPrint: Bool = false
        /// The most threads one call may use. Without a number, as many as there are cores.
        public var jobs: Int?
        /// How hard to work on PNG files.
        public var compression: PNGCompression = .fast
        /// Draws a missing image as a box with its name, and makes the error a warning.
        public var drawsPlaceholders: Bool = false
        /// Draws the trim, the safe zone and the boxes of the elements over each card.
        public var showsGuides: Bool = false
        /// What messages call the options, for a program that has names of its own for them, such as flags.
        public var optionNames: [OptionName: String] = [:]

        /// The defaults.
        public init() {}

        /// Whether `compression` is `.small`. Setting it to false makes that `.fast`.
        public var prefersSmallFiles: Bool {
            get { compression == .small }
            set { compression = newValue ? .small : .fast }
        }
    }
}

extension Renderer.Options {
    /// The part that the engine and its caches are built on.
    package var setup: RenderEngine.Setup {
        var setup = RenderEngine.Setup()
        setup.fonts = fonts
        setup.fontFiles = fontFiles
        setup.usesSystemFonts = usesSystemFonts
        setup.root = root
        return setup
    }

    /// The part that goes with each call.
    package var renderOptions: RenderOptions {
        var options = RenderOptions()
        options.scale = width.map { .width($0) } ?? .factor(scale)
        options.bleed = bleed
        options.extendsBleed = extendsBleed
        options.rotation = rotation
        options.checksPrint = checksPrint
        options.language = language
        options.compression = compression
        options.isStrict = isStrict
        options.allowed = allowed
        options.drawsPlaceholders = drawsPlaceholders
        options.showsGuides = showsGuides
        options.optionNames = optionNames
        if let jobs {
            options.jobs = min(max(jobs, RenderOptions.jobCounts.lowerBound), RenderOptions.jobCounts.upperBound)
        }
        return options
    }
}
