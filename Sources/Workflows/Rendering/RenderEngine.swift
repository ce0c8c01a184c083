import CardPressDrawing
import CardPressEncoders
import CardPressFormats
import CardPressLayout
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressResolve
import CardPressScene
import CardPressSupport

/// Takes resolved cards through layout, painting and encoding. It owns the caches of fonts, images and strips,
/// lives as long as there are cards to draw, and is shared between threads.
/// It keeps to the fonts and the root of its `setup`. The other options go with each call.
package final class RenderEngine: Sendable {
    private static let stripCacheBytes = 32 << 20
    private static let stripCacheEntries = 4096
    /// The pixels along each side on which an SVG is drawn to see whether it can be.
    private static let trialSide = 16
    private static let noBleedToExtend = Failure(
        .ignoredKey, "the card has no bleed for \(OptionName.extendsBleed) to fill",
        hint: "add \(OptionName.bleed.set(to: "0.125in"))")

    package let setup: RenderOptions
    private let fontLibrary: Locked<FontLibrary>
    package let files: FileSource
    let images: ImageLibrary
    package let painter: Painter = Painter()
    let pngStrips = Cache<EncodedStrip>(bytes: stripCacheBytes, entries: stripCacheEntries, size: \.byteCount)
    let jpegStrips = Cache<[JPEGTiling.Tile]>(bytes: stripCacheBytes, entries: stripCacheEntries) { tiles in
        tiles.reduce(0) { $0 + $1.byteCount }
    }
    let jpegTiles = Cache<JPEGTiling.Tile>(bytes: stripCacheBytes, entries: stripCacheEntries, size: \.byteCount)
    let encoders = Pool<StripEncoder>()

    /// `log` hears of every file that the engine asks for. It throws if an option is wrong, or names a font that
    /// cannot be read.
    package init(_ setup: RenderOptions = RenderOptions(), log: FileLog? = nil) throws(CardError) {
        try CardError.wrapping(setup.validate)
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

    /// Lays a face out into a scene. No pixel is painted yet.
    ///
    /// It throws if the card as a whole cannot be drawn. The problems of its elements come with the result.
    package func layOut(_ loaded: LoadedFace, options: RenderOptions) throws(CardError) -> LaidOutFace {
        let card = loaded.face.card
        try loaded.face.requireRoomForLayout()

        let metrics: CardMetrics
        let canvas: Canvas
        do {
            metrics = try CardMetrics(card, bleed: options.bleed)
            canvas = try Canvas(metrics, scale: options.size, rotation: options.rotation)
        } catch {
            throw CardError([card.diagnostic(.error, Failure(error), key: Card.keys.size)])
        }

        let assets = options.drawsPlaceholders ? loaded.withPlaceholders() : loaded
        let layout = CardLayout(
            loaded.face,
            metrics: metrics,
            bleedBox: (options.extendsBleed ? canvas.trimmed : canvas).bleedBox,
            assets: assets,
            language: options.language,
            textPart: loaded.textPart)
        if let element = layout.scene.elementWithTooManySegments {
            throw CardError([loaded.face[element].diagnostic(.error, Limit.tooManySegments)])
        }
        let drawing = Lazy { [painter, scene = layout.scene] in
            let repainter = Repainter(painter: painter, jobs: options.jobs)
            var drawing = CardDrawing(
                scene,
                on: canvas,
                surface: options.surface,
                showsGuides: options.showsGuides,
                mirroringWith: options.extendsBleed ? repainter : nil)
            drawing.turn(by: options.rotation, with: repainter)
            return drawing
        }

        var diagnostics = loaded.diagnostics + assets.imageWarnings + layout.diagnostics
        if options.checksPrint {
            let faults = Preflight.faults(in: layout.scene, fillsBleed: options.extendsBleed)
            diagnostics += faults.map { loaded.face[$0.element].diagnostic(.warning, $0.failure) }
        }
        if options.extendsBleed, metrics.bleed == 0, options.bleed == nil {
            diagnostics.append(card.diagnostic(.warning, Self.noBleedToExtend, key: Card.keys.bleed))
        }
        return LaidOutFace(
            loaded: loaded, scene: layout.scene, uprightCanvas: canvas, rotation: options.rotation,
            diagnostics: diagnostics, continuingText: layout.continuingText, makeDrawing: drawing)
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

/// One side of a card, settled and ready to paint.
package struct LaidOutFace: Sendable {
    /// What it was made from.
    package let loaded: LoadedFace
    package let scene: CardScene
    /// Before the picture is turned.
    package let uprightCanvas: Canvas
    package let rotation: PictureRotation
    /// With an error among them, it must not be painted.
    package let diagnostics: [Diagnostic]
    package let continuingText: ContinuingText?
    let makeDrawing: Lazy<CardDrawing>

    /// It is made when it is first asked for, since a PDF has no use for it.
    package var drawing: CardDrawing { makeDrawing() }

    package func source(of element: DrawnElement) -> ElementSource { loaded.face[element.placed.id] }

    /// The PostScript names of the installed fonts that it uses, and the files of its installed hyphenation patterns.
    /// Another machine may lack those.
    package var systemFonts: [String] {
        let texts = (drawing.elements.map(\.placed) + drawing.maskElements).compactMap(\.text)
        let installed = texts.flatMap(\.fonts).filter { $0.source == .system }.map(\.names.postScript)
        return Set([installed, texts.compactMap(\.installedPatterns), loaded.systemFontsOfImages].joined()).sorted()
    }
}

/// Every stage in one call, for one side of a card that is a value.
extension RenderEngine {
    /// The card has no styles, repeats or includes.
    package func layOut(_ card: Card, options: RenderOptions) throws(CardError) -> LaidOutFace {
        try layOut(load(ResolvedFace(card), language: options.language), options: options)
    }

    /// Lays the side out and, unless that fails it, has `paint` make something of it.
    package func draw<Output>(
        _ card: Card,
        side: Side = .front,
        options: RenderOptions,
        paint: (LaidOutFace) throws -> Output
    ) throws(CardError) -> (output: Output, warnings: [Diagnostic]) {
        let resolved = resolve(card, withBack: side == .back, options: options)
        let name = resolved.front?.card.name ?? card.name
        let loaded = resolved[side].map { load($0, language: options.language) }
        do {
            guard let loaded else {
                guard !resolved.diagnostics.hasErrors else { throw CardError(resolved.diagnostics) }
                throw Failure(.invalidOption, "the card has no back", hint: "give it one, or ask for its front")
            }
            let face = try layOut(loaded, options: options.drawing(side))
            let problems = resolved.diagnostics + face.diagnostics
            guard !options.fails(problems) else { throw CardError(problems) }
            return (try paint(face), options.reported(problems, card: name))
        } catch {
            let problems = resolved.diagnostics + diagnostics(for: error, in: [loaded].compactMap { $0 })
            throw CardError(options.reported(problems, card: name))
        }
    }

    /// The warnings and errors that drawing the card would meet.
    package func check(_ card: Card, options: RenderOptions) -> [Diagnostic] {
        let resolved = resolve(card, withBack: false, options: options)
        var problems = resolved.diagnostics
        if let front = resolved.front {
            let loaded = load(front, language: options.language)
            do {
                problems += try layOut(loaded, options: options).diagnostics + damagedImages(in: loaded)
            } catch {
                problems += error.diagnostics
            }
        }
        return options.reported(problems, card: resolved.front?.card.name ?? card.name)
    }

    /// Included files are read afresh each time, so a change to one shows.
    private func resolve(_ card: Card, withBack: Bool, options: RenderOptions) -> ResolvedCard {
        var reading = ReadingOptions()
        reading.language = options.language
        return CardResolver(files: files, options: reading).resolve(card, withBack: withBack)
    }
}
