import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressSupport

/// Stores graphics as forms (8.10), with the images, gradients and fonts that they need. Whatever is equal is stored once.
///
/// Every form of a card is drawn in the card's pixels, so a pattern or a mask has the same map in all of them.
final class FormWriter {
    /// Readers are only sure to take coordinates up to 32,767 (C.2).
    private static let reach = Rect(low: [-32_000, -32_000], high: [32_000, 32_000])
    /// Black that overprints leaves alone the plates for which it has no ink (8.6.7).
    private static let overprinting = "/OP true/op true/OPM 1"

    let fonts: FontWriter
    private let file: ObjectFile

    init(file: ObjectFile) {
        self.file = file
        fonts = FontWriter(file: file)
    }

    func form(of card: PDFCard, scaledBy map: Affine) throws -> Int {
        // Colours then mix in RGB, as in the picture, and not in whatever the device uses.
        let group = card.graphics.hasTransparency ? Self.group(in: "DeviceRGB") : ""
        return try form(of: card.graphics, bounds: card.canvas, entries: "/Matrix\(map.numbers.pdfArray)\(group)")
    }

    private static func group(in colorSpace: String) -> String {
        "/Group<</S/Transparency/I true/CS/\(colorSpace)>>"
    }

    private func form(of graphics: [Graphic], bounds: PixelRect, entries: String) throws -> Int {
        var content = ContentStream()
        try draw(graphics, in: &content)
        return try file.share(
            "/Subtype/Form/BBox\(bounds.rect.pdfArray)\(entries)\(content.resources)", content: content.bytes)
    }

    private func draw(_ graphics: [Graphic], in content: inout ContentStream) throws {
        for graphic in graphics {
            try content.isolating { try draw(graphic, in: &$0) }
        }
    }

    private func draw(_ graphic: Graphic, in content: inout ContentStream) throws {
        switch graphic {
        case .shape(let figure, let ink):
            try draw(figure, with: ink, in: &content)

        case .text(let letters, let ink):
            try use(ink, strokes: false, in: &content)
            // Poppler fills a blank glyph with a gradient by filling all around it.
            let hidesBlanks = if case .gradient = ink { true } else { false }
            fonts.show(letters, hidingBlanks: hidesBlanks, in: &content)

        case .image(let image, let map):
            // An image's first row is at the top of a unit square in which y runs upwards (8.9.4).
            content.transform(by: map * Affine(scale: [1, -1], translation: [0, 1]))
            content.paint(object: try image.object(store: write))

        case .clipped(let graphics, let figure):
            guard addPath(of: figure, to: &content) else { return }
            content.add(figure.isEvenOdd ? "W* n" : "W n")
            try draw(graphics, in: &content)

        case .group(let group):
            try draw(group, in: &content)
        }
    }

    private func draw(_ figure: Figure, with ink: Ink, in content: inout ContentStream) throws {
        if figure.isFilled {
            try use(ink, strokes: false, in: &content)
            if addPath(of: figure, to: &content) { content.add(figure.isEvenOdd ? "f*" : "f") }
            // MuPDF's stroke, as ours, would leave a hole where it reaches right across a dot.
            for piece in figure.pieces where figure.strokeRadius > 0 {
                for core in piece.outline.path.mapped(by: piece.map).strokeCores(radius: figure.strokeRadius) {
                    content.add(core)
                    content.add("f")
                }
            }
        }
        if figure.strokeRadius > 0 {
            try use(ink, strokes: true, in: &content)
            // Its joins and ends are round.
            content.add(2 * figure.strokeRadius, then: "w 1 j 1 J")
            if addPath(of: figure, to: &content) { content.add("S") }
        }
    }

    /// False if it has none.
    private func addPath(of figure: Figure, to content: inout ContentStream) -> Bool {
        let start = content.bytes.count
        for piece in figure.pieces {
            if !Self.reach.contains(piece.bounds) {
                content.add(piece.outline.path.mapped(by: piece.map).confined(to: Self.reach))
            } else if let rect = piece.outline.rect, piece.map.keepsAxes {
                content.add(rect.mapped(by: piece.map))
            } else {
                content.add(piece.outline.path.mapped(by: piece.map))
            }
        }
        return content.bytes.count > start
    }

    private func draw(_ group: TransparencyGroup, in content: inout ContentStream) throws {
        guard !group.graphics.isEmpty else { return }
        var state = "/ca \(group.opacity.pdfNumber)/CA \(group.opacity.pdfNumber)"
        if group.blendMode != .normal { state += "/BM/\(group.blendMode.pdfName)" }
        if let mask = group.mask { state += try entry(for: mask, bounds: group.bounds) }
        content.setState(state)

        if group.mask == nil, group.blendMode == .normal, group.graphics.isOneMark {
            try draw(group.graphics, in: &content)
        } else {
            content.paint(
                object: try form(of: group.graphics, bounds: group.bounds, entries: Self.group(in: "DeviceRGB")))
        }
    }

    /// A soft mask (11.6.5.2).
    private func entry(for mask: TransparencyGroup.Mask, bounds: PixelRect) throws -> String {
        let (graphics, kind, colorSpace) =
            switch mask {
            case .alpha(let graphics): (graphics, "Alpha", "DeviceRGB")
            case .lightness(let graphics): (graphics, "Luminosity", "DeviceGray")
            }
        let form = try form(of: graphics, bounds: bounds, entries: Self.group(in: colorSpace))
        return "/SMask<</S/\(kind)/G \(form.reference)>>"
    }

    /// The operators for strokes are those for fills in capitals (8.6.8).
    private func use(_ ink: Ink, strokes: Bool, in content: inout ContentStream) throws {
        func spelled(_ word: String) -> String { strokes ? word.uppercased() : word }

        switch ink {
        case .plain(let channels):
            for channel in channels {
                content.add(channel)
            }
            content.add(spelled(DeviceSpace(channelCount: channels.count).colorOperator))

        case .black(let overprints):
            if overprints { content.setState(Self.overprinting) }
            try use(.plain([0, 0, 0, 1]), strokes: strokes, in: &content)

        case .gradient(let shading):
            content.add("/Pattern " + spelled("cs"))
            content.add(nameOf: .pattern, try pattern(of: shading).reference)
            content.add(spelled("scn"))
        }
    }

    /// An axial or radial shading (8.7.4.5), whose colours are a function that stitches its spans together (7.10.4).
    private func pattern(of shading: Shading) throws -> Int {
        let spans = shading.spans
        let parts = spans.map { "<</FunctionType 2/Domain[0 1]/N 1/C0\($0.from.pdfArray)/C1\($0.to.pdfArray)>>" }
        let bounds = spans.dropFirst().map(\.positions.lowerBound).pdfArray
        let encoding = spans.flatMap { _ in [0.0, 1] }.pdfArray
        let function = try file.share(
            "/FunctionType 3/Domain[0 1]/Bounds\(bounds)/Encode\(encoding)/Functions[\(parts.joined())]")

        let course = shading.isRadial ? "/ShadingType 3/Coords[0 0 0 0 0 1]" : "/ShadingType 2/Coords[0 0 1 0]"
        let space = DeviceSpace(channelCount: spans[0].from.count).name
        let entries = "\(course)/ColorSpace\(space)/Function \(function.reference)/Extend[true true]"
        return try file.share("/PatternType 2/Matrix\(shading.map.numbers.pdfArray)/Shading<<\(entries)>>")
    }

    private func write(_ image: PDFImage) throws -> Int {
        let common =
            "/Subtype/Image/Width \(image.width)/Height \(image.height)\(image.isSmooth ? "/Interpolate true" : "")"
        var entries = "\(common)/ColorSpace\(try spelling(of: image.colorSpace))\(image.filter)"
        if let alphas = image.alphas {
            let mask = try file.share("\(common)/ColorSpace/DeviceGray\(image.alphaFilter)", stream: [alphas])
            entries += "/SMask \(mask.reference)"
        }
        return try file.share(entries, stream: image.pieces)
    }

    private func spelling(of space: PDFImage.ColorSpace) throws -> String {
        switch space {
        case .device(let count):
            return DeviceSpace(channelCount: count).name
        case .profile(let profile, let count):
            return "[/ICCBased \(try file.share("/N \(count)", content: profile).reference)]"
        case .single(let color):
            let channels = [color.redChannel, color.greenChannel, color.blueChannel].map { UInt8($0) }
            return "[/Indexed/DeviceRGB 0<\(channels.hexadecimal)>]"
        }
    }
}

/// Grey, RGB or CMYK (8.6.4).
private struct DeviceSpace {
    let name: String
    let colorOperator: String

    init(channelCount: Int) {
        (name, colorOperator) =
            switch channelCount {
            case 1: ("/DeviceGray", "g")
            case 3: ("/DeviceRGB", "rg")
            default: ("/DeviceCMYK", "k")
            }
    }
}

extension [Graphic] {
    fileprivate var hasTransparency: Bool {
        contains { graphic in
            switch graphic {
            case .shape, .text: false
            case .image(let image, _): !image.isOpaque
            case .clipped(let graphics, _): graphics.hasTransparency
            case .group: true
            }
        }
    }

    /// Whether one operator paints it all, so that no part can show through another.
    fileprivate var isOneMark: Bool {
        guard count == 1 else { return false }
        return switch self[0] {
        case .shape(let figure, _): !figure.isFilled || figure.strokeRadius == 0
        case .image: true
        case .clipped(let graphics, _): graphics.isOneMark
        case .text, .group: false
        }
    }
}

extension Figure {
    fileprivate var isEvenOdd: Bool { pieces.first?.outline.isEvenOdd == true }
}

extension BlendMode {
    /// PDF has the modes of CSS, as in `ColorDodge` for `color-dodge` (11.3.5).
    fileprivate var pdfName: String {
        rawValue.split(separator: "-").map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    }
}
