import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// Lays out a picture: scaled, tiled or sliced, and then framed.
struct ImageLayout: ContentLayout {
    private struct Fit {
        /// From the picture's pixels to card units.
        let placement: Affine
        let spread: SceneImage.Spread
        /// The part of the box that the picture covers.
        let visibleSize: Point
    }

    /// A thinner box shows nothing, and its scale could not be inverted.
    static let thinnestBox = 1e-9
    /// Smaller tiles look the same, as the mean of their colours.
    private static let smallestTile = 0.01

    private let element: Element
    private let image: OpenedImage
    private var edge: Edge
    private let border: BorderStroke?
    private let units: Units
    private let capInsets: CapInsets?

    init(_ element: Element, showing reference: ImageReference, context: LayoutContext) throws {
        self.element = element
        image = try context.assets.image(reference)
        units = context.units
        capInsets = element.capInsets.map { [image] in CapInsets($0, pictureSize: image.size, dpi: context.units.dpi) }
        border = element.border.map { BorderStroke($0, units: context.units) }
        edge = try Edge(element.frame, radii: element.cornerRadius.map(units.radii))
        edge.anchorsTopLeft = element.frameAnchor == .topLeft
    }

    var ownHeight: Double? { image.size.y }

    func naturalWidth(height: Double?, textScale: Double) -> Double {
        (height ?? image.size.y) * image.size.x / image.size.y
    }

    func naturalHeight(width: Double, textScale: Double) -> Double {
        width * image.size.y / image.size.x
    }

    /// About `capInsets`.
    var warning: Failure? {
        guard capInsets?.areTooLarge == true, image.placeholder == nil else { return nil }
        return Failure(
            .invalidValue,
            "capInsets add up to more than the image's \(image.size.x.short(1)) × \(image.size.y.short(1)) px",
            hint: "give them in the image's own pixels")
    }

    func place(in allocation: Allocation, diagnostics: inout [Diagnostic]) -> PlacedContent {
        guard allocation.size.min() > Self.thinnestBox else { return PlacedContent() }
        let fit = fit(in: allocation.size)
        let nodes = framing(of: fit.visibleSize).nodes { area in
            var picture = SceneImage(image, placement: Affine(scale: mirror) * fit.placement, outline: area)
            picture.spread = fit.spread
            picture.isSharp = element.interpolation == .none
            return .image(picture)
        }
        return PlacedContent(nodes: nodes)
    }

    private func fit(in box: Point) -> Fit {
        let ratios = box / image.size
        guard image.placeholder == nil else { return scaled(by: ratios, in: box) }
        if let capInsets {
            return Fit(placement: Affine(), spread: .slices(capInsets.slices(filling: box)), visibleSize: box)
        }

        switch element.contentMode {
        case .fit: return scaled(by: Point(repeating: ratios.min()), in: box)
        case .fill: return scaled(by: Point(repeating: ratios.max()), in: box)
        case .stretch: return scaled(by: ratios, in: box)
        case .tile:
            let placement = Affine(scale: tileSize / image.size, translation: (tileSize - box) / 2)
            return Fit(placement: placement, spread: .tiles, visibleSize: box)
        }
    }

    /// The focus moves towards the box's centre, as far as the picture still covers the box.
    private func scaled(by scale: Point, in box: Point) -> Fit {
        let size = image.size * scale
        let visibleSize = pointwiseMin(box, size)
        let wanted = (0.5 - element.focus) * size
        let slack = (size - visibleSize) / 2
        let offset = Point(wanted.x.clamped(-slack.x, slack.x), wanted.y.clamped(-slack.y, slack.y))
        return Fit(placement: Affine(scale: scale, translation: offset), spread: .once, visibleSize: visibleSize)
    }

    private var tileSize: Point {
        let sides = element.tileSize ?? Pair(.auto, .auto)
        let written = units.point(sides)
        let size: Point =
            switch (sides.x.isAuto, sides.y.isAuto) {
            case (true, true): image.size
            case (true, false): image.size * (written.y / image.size.y)
            case (false, true): image.size * (written.x / image.size.x)
            case (false, false): written
            }
        return pointwiseMax(size, Point(repeating: Self.smallestTile))
    }

    private var mirror: Point {
        switch element.flip {
        case nil: Point(1, 1)
        case .horizontal: Point(-1, 1)
        case .vertical: Point(1, -1)
        case .both: Point(-1, -1)
        }
    }

    private func framing(of size: Point) -> Framing {
        var framing = Framing(edge.outline(size: size), box: Rect(centred: size), border: border)
        // A wide heart's lobes rise above the picture.
        if element.frame == .heart { framing.isCroppedToBox = size.x > size.y }
        return framing
    }
}

/// Cuts a picture into nine, so that its corners keep their size in any box.
struct CapInsets {
    /// Whether they add up to more than the picture has, and were made smaller.
    let areTooLarge: Bool
    /// In whole pixels of the picture. At least one is left between them.
    private let insets: Insets
    private let pictureSize: Point

    init(_ padding: Padding, pictureSize: Point, dpi: Double) {
        let written = Units(dpi: dpi, whole: pictureSize).insets(padding)
        let spare = pointwiseMax(pictureSize - 1, .zero).rounded(.down)
        let low = pointwiseMin(written.low.rounded(.toNearestOrEven), spare)
        let high = pointwiseMin(written.high.rounded(.toNearestOrEven), spare - low)
        insets = Insets(low: low, high: high)
        areTooLarge = any(written.size .> pictureSize)
        self.pictureSize = pictureSize
    }

    /// If the corners do not fit the box, all four shrink by one factor, as CSS's border images do.
    func slices(filling box: Point) -> [SceneImage.Slice] {
        let factor = min(1, (box / insets.size).min())
        let sources = Self.cells(of: pictureSize, insets: insets)
        let targets = Self.cells(of: box, insets: Insets(low: insets.low * factor, high: insets.high * factor))
        return zip(sources, targets).compactMap { source, target in
            source.isEmpty || target.size.min() < ImageLayout.thinnestBox
                ? nil : SceneImage.Slice(source: source, target: target)
        }
    }

    private static func cells(of size: Point, insets: Insets) -> [Rect] {
        let whole = Rect(centred: size)
        let cuts = [whole.low, whole.low + insets.low, whole.high - insets.high, whole.high]
        return (0..<3).flatMap { row in
            (0..<3).map { column in
                Rect(low: Point(cuts[column].x, cuts[row].y), high: Point(cuts[column + 1].x, cuts[row + 1].y))
            }
        }
    }
}

extension OpenedImage {
    /// In card units. It is what `auto` makes of a placeholder, whose real proportions nobody knows yet.
    private static let placeholderSize = Point(300, 300)
    private static let placeholderFontSize = 40.0
    private static let placeholderPaper = Pixel(red: 0xE0, green: 0xE0, blue: 0xE0, alpha: 0xFF)
    private static let placeholderInk = Color(hex: 0x444444)

    /// A grey box with a name in it, to stand for an image that is missing.
    package init(placeholderNamed name: String, fonts: FontSet) throws {
        let paper = Picture(digest: Digest("placeholder"), width: 1, height: 1, isOpaque: true, mostReduction: 1) { _ in
            let pixmap = try Pixmap(width: 1, height: 1)
            pixmap.pixels[0] = Self.placeholderPaper
            pixmap.isOpaque = true
            return (pixmap, Affine())
        }
        let size = Self.placeholderSize
        self.init(paper, size: size, orientation: Affine(scale: size, translation: -size / 2))
        placeholder = try Self.label(name, fonts: fonts)
    }

    private static func label(_ name: String, fonts: FontSet) throws -> PlaceholderLabel {
        var text = StyledText(font: fonts.standard)
        text.append(name, style: StyledText.Style(font: fonts.standard))
        let shaped = try ShapedText(text, fonts: fonts, isSingleLine: true)

        // The box holds any name that a file can have.
        var box = TextBox(size: Point(repeating: Double(Limit.canvasSide)))
        box.fontSize = placeholderFontSize
        let block = try shaped.place(shaped.fit(in: box))

        var line = SceneText.Line()
        for item in block.lines.joined() {
            if case .glyphs(let run) = item.kind { line.marks.append(SceneText.Mark(.glyphs(run), color: nil)) }
        }
        let paint = ScenePaint(.color(placeholderInk), over: block.bounds)
        return PlaceholderLabel(text: SceneText(lines: [line], paint: paint, stroke: nil), bounds: block.bounds)
    }
}
