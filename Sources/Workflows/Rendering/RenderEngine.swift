import CardPressDrawing
import CardPressFormats
import CardPressImageCodecs
import CardPressLayout
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressResolve
import CardPressScene
import CardPressSupport

/// Takes resolved cards through layout, painting and encoding. It owns the caches of fonts, images and strips,
/// lives as long as there are cards to draw, and is shared between threads.
/// What may differ from call to call is in `RenderOptions`.
package final class RenderEngine: Sendable {
    /// Where an engine's fonts and files come from.
    package struct Setup: Sendable {
        /// Font files and folders, searched after a card's own and before the bundled ones.
        package var fonts: [String] = []
        /// The contents of font files, searched before `fonts`.
        package var fontFiles: [[UInt8]] = []
        package var usesSystemFonts: Bool = true
        /// Cards may read no file outside this folder.
        package var root: String?

        package init() {}
    }

    private static let stripCacheBytes = 32 << 20
    private static let stripCacheEntries = 4096
    /// The pixels along each side on which an SVG is drawn to see whether it can be.
    private static let trialSide = 16
    private static let noBleedToExtend = Failure(
        .ignoredKey, "the card has no bleed for --extend-bleed to fill", hint: "add --bleed 0.125in")

    package let setup: Setup
    private let fontLibrary: Locked<FontLibrary>
    package let files: FileSource
    let images: ImageLibrary
    let painter = Painter()
    let encodedStrips = Cache<EncodedStrip>(bytes: stripCacheBytes, entries: stripCacheEntries, size: \.byteCount)
    let encoders = Pool<StripEncoder>()

    /// `log` hears of every file that the engine asks for. It throws if `setup` names a font that cannot be read.
    package init(_ setup: Setup = Setup(), log: FileLog? = nil) throws(CardError) {
        files = FileSource(root: setup.root, log: log)
        self.setup = setup
        images = ImageLibrary(files: files)
        fontLibrary = Locked(try CardError.wrapping { [files] in try FontLibrary(setup, files: files) })
    }

    package var fonts: FontLibrary { fontLibrary.withLock { $0 } }

    /// Reads the setup's fonts again if one has changed. Cards that are under way keep those that they have.
    package func refreshFonts() throws(CardError) {
        guard !fonts.isCurrent else { return }
        let fresh = try CardError.wrapping { try FontLibrary(setup, files: files) }
        fontLibrary.withLock { $0 = fresh }
    }

    /// For tests of what is shared.
    package var drawingCounts: DrawingLibrary.Counts { images.drawings.counts }

    /// Opens the files that a face needs. What cannot be opened is reported by the element that shows it.
    /// `language` is for a card that names none.
    package func load(_ face: ResolvedFace, language: String? = nil) -> LoadedFace {
        LoadedFace(face, images: images, fonts: fonts, language: language)
    }

    /// Lays a face out into a scene, and turns that into a draw list. No pixel is painted yet.
    ///
    /// It throws if the card as a whole cannot be drawn. The problems of its elements come with the result.
    package func layOut(_ loaded: LoadedFace, options: RenderOptions) throws(CardError) -> LaidOutFace {
        let card = loaded.face.card
        try loaded.face.requireRoomForLayout()

        let metrics: CardMetrics
        let canvas: Canvas
        do {
            metrics = try CardMetrics(card, bleed: options.bleed)
            canvas = try Canvas(metrics, scale: options.scale, rotation: options.rotation)
        } catch {
            throw CardError([card.origin.diagnostic(.error, Failure(error), key: .size)])
        }

        let assets = options.drawsPlaceholders ? loaded.withPlaceholders() : loaded
        let layout = CardLayout(
            loaded.face,
            metrics: metrics,
            bleedBox: (options.extendsBleed ? canvas.trimmed : canvas).bleedBox,
            assets: assets,
            language: options.language)
        try layout.scene.requireFewSegments()
        let repainter = Repainter(painter: painter, jobs: options.jobs)
        var drawing = CardDrawing(
            layout.scene,
            on: canvas,
            surface: options.surface,
            showsGuides: options.showsGuides,
            mirroringWith: options.extendsBleed ? repainter : nil)
        drawing.turn(by: options.rotation, with: repainter)

        var diagnostics = loaded.diagnostics + assets.imageWarnings + layout.diagnostics
        if options.checksPrint {
            diagnostics += Preflight.warnings(for: layout.scene, fillsBleed: options.extendsBleed)
        }
        if options.extendsBleed, metrics.bleed == 0, options.bleed == nil {
            diagnostics.append(card.origin.diagnostic(.warning, Self.noBleedToExtend, key: .bleed))
        }
        return LaidOutFace(loaded: loaded, scene: layout.scene, drawing: drawing, diagnostics: diagnostics)
    }

    /// Decodes each image that a face shows. Those that could not even be opened are layout's to report.
    package func damagedImages(in loaded: LoadedFace) -> [Diagnostic] {
        var verdicts: [Digest: Result<Void, any Error>] = [:]
        return loaded.face.images.compactMap { use in
            guard let image = try? loaded.image(use.image) else { return nil }
            let picture = image.wholePicture(width: Self.trialSide, height: Self.trialSide).picture
            let verdict = verdicts[picture.digest] ?? Result { try painter.verify(picture) }
            verdicts[picture.digest] = verdict

            guard case .failure(let error) = verdict else { return nil }
            return use.element.diagnostic(ofDamagedImage: (error as? DamagedImage)?.failure ?? Failure(error))
        }
    }

    /// The problems that an error in painting stands for. The painter knows no elements, so a damaged image is
    /// looked for again among those of `faces`. Any other error is put at `location`.
    package func diagnostics(
        for error: any Error,
        in faces: [LoadedFace],
        at location: Diagnostic.Location? = nil
    ) -> [Diagnostic] {
        guard let damaged = error as? DamagedImage else { return Diagnostic.all(in: error, at: location) }
        let found = faces.flatMap(damagedImages)
        guard found.isEmpty else { return found }

        // It fails only at the size at which it is shown.
        let uses = faces.flatMap { loaded in
            loaded.face.images.filter { (try? loaded.image($0.image))?.digest == damaged.digest }
        }
        return [uses.first?.element.diagnostic(ofDamagedImage: damaged.failure) ?? Diagnostic(damaged.failure)]
    }
}
