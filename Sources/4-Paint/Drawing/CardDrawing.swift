import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressScene
import CardPressSupport

/// A scene on a canvas: the draw list for the painter, and where each element went.
package struct CardDrawing: Sendable {
    /// What the picture is for.
    package enum Surface: Sendable {
        /// A file that keeps transparency.
        case screen
        /// Paper or JPEG, which have none. The card lies on white, and its corners are left for scissors to round.
        case paper
    }

    package private(set) var canvas: Canvas
    package private(set) var list: DrawList
    /// In painting order.
    package private(set) var elements: [DrawnElement]
    /// The masks and what is inside them, which are not seen themselves.
    package let maskElements: [PlacedElement]
    /// Those of each figure of text, by its label. Only a drawing for a document has any.
    package let letters: [[Letter]]

    /// With a repainter for `mirroringWith`, the scene is drawn on the trim alone, and its edges fill the bleed.
    package init(
        _ scene: CardScene,
        on canvas: Canvas,
        surface: Surface = .screen,
        showsGuides: Bool = false,
        mirroringWith repainter: Repainter? = nil
    ) {
        self.init(bare: scene, on: repainter == nil ? canvas : canvas.trimmed)
        if let repainter {
            let shift = Affine(translation: canvas.trim.low)
            show(repainter.item(mirroring: list, over: canvas), on: canvas, movingElementsBy: shift)
        }
        finish(scene, for: surface, showsGuides: showsGuides)
    }

    /// As a drawing on paper, for a document: it keeps its letters, and only the mirrored bleed is made of pixels.
    /// Vector art is drawn with `artDensity` pixels along each of the canvas's.
    package init(
        forDocument scene: CardScene, on canvas: Canvas, artDensity: Double, showsGuides: Bool,
        mirroringWith repainter: Repainter?
    ) {
        let bareCanvas = repainter == nil ? canvas : canvas.withBareBleed
        self.init(bare: scene, on: bareCanvas, artDensity: artDensity, keepsLetters: true)
        if let repainter {
            let trim = Figure(Outline(canvas.trim))
            let fill = DrawItem(.fill(trim, .color(list.background)))
            let card = DrawItem(
                .group([fill] + list.items + [DrawItem(.clip(trim, area: canvas.pixels))], opacity: .max))
            let bleed = repainter.bleed(mirroring: CardDrawing(bare: scene, on: canvas.trimmed).list, over: canvas)
            list = DrawList(canvas: canvas.pixels, background: Pixel(0), items: bleed + [card])
        }
        finish(scene, for: .paper, showsGuides: showsGuides)
    }

    /// Only the background and the elements.
    private init(bare scene: CardScene, on canvas: Canvas, artDensity: Double = 1, keepsLetters: Bool = false) {
        var items: [DrawItem] = []
        var background = Pixel(0)
        switch ScenePaint(scene.background, over: canvas.art).brush(transform: Affine()) {
        case .color(let color): background = color
        case let gradient: items.append(DrawItem(.fill(Figure(Outline(canvas.pixels.rect)), gradient)))
        }

        var walker = SceneWalker(scale: canvas.scale, canvas: canvas.pixels, artDensity: artDensity)
        if keepsLetters { walker.letters = [] }
        items += walker.items(for: scene.nodes, transform: canvas.transform)
        self.canvas = canvas
        list = DrawList(canvas: canvas.pixels, background: background, items: items)
        elements = walker.elements
        maskElements = walker.maskElements
        letters = walker.letters ?? []
    }

    /// Turns the finished picture, pixel for pixel.
    package mutating func turn(by rotation: PictureRotation, with repainter: Repainter) {
        guard rotation != .upright else { return }
        let turned = canvas.turned(by: rotation)
        show(repainter.item(turning: list, onto: turned), on: turned, movingElementsBy: turned.turn)
        for index in elements.indices {
            elements[index].rotation += Double(rotation.rawValue)
        }
    }

    private mutating func show(_ repainted: DrawItem, on canvas: Canvas, movingElementsBy map: Affine) {
        self.canvas = canvas
        list = DrawList(canvas: canvas.pixels, background: Pixel(0), items: [repainted])
        for index in elements.indices {
            elements[index].transform = map * elements[index].transform
            elements[index].bounds = PixelRect(around: elements[index].bounds.rect.mapped(by: map))
        }
    }

    /// Adds the guides, cuts the card out and lays it on its surface.
    private mutating func finish(_ scene: CardScene, for surface: Surface, showsGuides: Bool) {
        var added = showsGuides ? Guides.items(for: elements, of: scene, on: canvas) : []
        let cuts = cuts(of: scene, for: surface)
        added += cuts
        guard surface == .paper || !added.isEmpty else { return }

        var items = list.items + added
        var background = list.background
        if surface == .paper {
            // The paper is no part of the card, so nothing blends with it and nothing cuts it.
            if !cuts.isEmpty || !background.isOpaque && items.blendsWithBackdrop {
                let fill = DrawItem(.fill(Figure(Outline(canvas.pixels.rect)), .color(background)))
                items = [DrawItem(.group([fill] + items, opacity: .max))]
                background = Pixel(0)
            }
            background = background.overWhite
        }
        list = DrawList(canvas: canvas.pixels, background: background, items: items)
    }

    /// What erases the picture outside the card. With a bleed, the cutting is left to the printer.
    private func cuts(of scene: CardScene, for surface: Surface) -> [DrawItem] {
        let bleed = scene.metrics.bleed * canvas.scale
        guard surface == .paper || bleed == 0 else { return [] }

        switch scene.edge {
        case .rectangle(let radii):
            return surface == .screen ? Self.cornerClips(radii: radii * canvas.scale, of: canvas.pixels) : []
        case .token(let outline):
            // On paper, a token's bleed follows its outline, which saves ink.
            let figure = Figure([Figure.Piece(outline, canvas.transform)], strokeRadius: bleed)
            return [DrawItem(.clip(figure, area: canvas.pixels))]
        }
    }

    /// Only the top and bottom bands are clipped, so the strips between stay the same as on a square card.
    private static func cornerClips(radii: Radii, of canvas: PixelRect) -> [DrawItem] {
        guard radii.max() > 0 else { return [] }
        let outline = Outline.rectangle(Rect(centred: canvas.rect.size), cornerRadii: radii)
        let figure = Figure(outline, Affine(translation: canvas.rect.centre))

        let height = canvas.rows.count
        let bandHeight = Int(radii.max() + 1, within: 0...height)
        let top = 0..<bandHeight
        let bottom = max(bandHeight, height - bandHeight)..<height
        return [top, bottom].map { DrawItem(.clip(figure, area: PixelRect(columns: canvas.columns, rows: $0))) }
    }
}

/// An element on the canvas.
package struct DrawnElement: Sendable {
    package let placed: PlacedElement
    /// From the element's own space, about the centre of its box, to the canvas.
    package internal(set) var transform: Affine
    /// In degrees clockwise, with that of the groups around it.
    package internal(set) var rotation: Double
    /// How many groups lie around it.
    package let depth: Int
    /// The pixels that it may have touched, its shadow's too.
    package internal(set) var bounds: PixelRect = .empty
}

extension Pixel {
    /// Premultiplied, white adds to each channel what the alpha lacks.
    fileprivate var overWhite: Pixel {
        let lacking = 255 - Pixel(alphaChannel)
        return self + lacking * 0x0101_0101
    }
}
