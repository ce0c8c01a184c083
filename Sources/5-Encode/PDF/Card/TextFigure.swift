import CardPressDrawing
import CardPressGeometry
import CardPressPixels
import CardPressRaster

/// What lies around and over an item.
struct Surroundings {
    /// Nothing outside it shows.
    private(set) var window: PixelRect
    fileprivate var clips: [Figure] = []
    fileprivate var masks: [[DrawItem]] = []
    /// What is painted later, in each of the groups around it.
    private var above: [ArraySlice<DrawItem>] = []

    init(window: PixelRect) {
        self.window = window
    }

    func clipped(to figures: [Figure]) -> Surroundings {
        var inner = self
        inner.clips += figures
        inner.window = figures.reduce(window) { $0.clipped(to: $1.bounds) }
        return inner
    }

    func masked(by mask: [DrawItem], within bounds: PixelRect) -> Surroundings {
        var inner = self
        inner.masks.append(mask)
        inner.window = bounds
        return inner
    }

    func under(_ items: ArraySlice<DrawItem>) -> Surroundings {
        var covered = self
        covered.above.append(items)
        return covered
    }

    fileprivate func items(over area: PixelRect) -> [DrawItem] {
        above.joined().filter { !$0.bounds.clipped(to: area).isEmpty }
    }

    /// False if they let all of the area through.
    fileprivate func mayCut(_ area: PixelRect) -> Bool {
        !masks.isEmpty || area.clipped(to: window) != area
            || !clips.allSatisfy { $0.uprightRect?.contains(area.rect) == true }
    }

    /// The item as far as the clips and the masks let it through.
    fileprivate func cutting(_ item: DrawItem) -> DrawItem {
        let clipped = DrawItem(.group([item] + clips.map { DrawItem(.clip($0, area: item.bounds)) }, opacity: .max))
        return masks.reduce(clipped) { DrawItem(.mask([$0], by: $1)) }
    }
}

/// The letters and rules of one line in one paint, or the border around those.
///
/// Whether something lies over them is found by painting it. Bounds would not do: a frame around the whole card
/// covers none of its words.
struct TextFigure {
    /// Where a letter that has no outline is taken to be, in its ems.
    private static let blankLetter = Outline(Rect(low: [0.05, -0.4], high: [0.15, -0.3]))
    /// No glyph reaches beyond it.
    private static let glyphReach = Rect(centred: [32, 32])

    let figure: Figure
    let letters: [Letter]

    /// The letters as text, and as paths what their fonts cannot show.
    func graphics(in ink: Ink) -> [Graphic] {
        let embedded = letters.allSatisfy(\.run.isEmbedded) ? letters : letters.filter(\.run.isEmbedded)
        var isText = [Bool](repeating: false, count: figure.pieces.count)
        for letter in embedded where letter.isPlain {
            if let piece = letter.piece { isText[piece] = true }
        }
        let others = isText.indices.filter { !isText[$0] }.map { figure.pieces[$0] }

        // A rule comes in a piece for each letter, and as one path those show no seams.
        let paths = others.filter { $0.outline.rect == nil }.map { [$0] } + [others.filter { $0.outline.rect != nil }]
        let shapes = paths.filter { !$0.isEmpty }.map { pieces in
            Graphic.shape(Figure(pieces, strokeRadius: figure.strokeRadius), ink)
        }
        return Self.text(of: embedded, in: ink) + shapes
    }

    /// A part of a ligature is the whole glyph within a clip.
    private static func text(of letters: [Letter], in ink: Ink) -> [Graphic] {
        var graphics: [Graphic] = []
        var rest = letters[...]
        while let first = rest.first {
            if let part = first.shownPart {
                let band = Rect(low: [part.lowerBound, -.infinity], high: [part.upperBound, .infinity])
                graphics.append(
                    .clipped([.text([first], ink)], to: Figure(Outline(band.clipped(to: glyphReach)), first.map)))
                rest = rest.dropFirst()
            } else {
                let whole = rest.prefix { $0.shownPart == nil }
                graphics.append(.text(Array(whole), ink))
                rest = rest[whole.endIndex...]
            }
        }
        return graphics
    }

    /// Without the clusters and pieces that are wholly covered or cut off, which a reader could otherwise copy out.
    /// `whole` are the figure's bounds.
    func removingHidden(within whole: PixelRect, in surroundings: Surroundings, painter: Painter) throws -> TextFigure {
        let covers = surroundings.items(over: whole).filter { !$0.isText && ![$0].blendsWithBackdrop }
        guard !covers.isEmpty || surroundings.mayCut(whole) else { return self }

        var probe = figure
        var pieceOfLetter: [Int] = []
        for letter in letters {
            pieceOfLetter.append(letter.piece ?? probe.pieces.count)
            if letter.piece == nil { probe.pieces.append(Figure.Piece(Self.blankLetter, letter.map)) }
        }

        let area = probe.bounds.clipped(to: surroundings.window)
        let ink = try painter.alphas(of: [surroundings.cutting(probe.inBlack)], over: area)
        let cover = try painter.alphas(of: covers.silhouettes(mappedBy: Affine()), over: area)
        let isShown = probe.pieces.map { piece in
            let box = PixelRect(around: piece.bounds.grown(by: figure.strokeRadius)).clipped(to: area)
            return box.rows.contains { y in box.columns.contains { x in ink[x, y] > 0 && cover[x, y] < .max } }
        }
        return keeping(pieces: Array(isShown.prefix(figure.pieces.count)), letters: pieceOfLetter.map { isShown[$0] })
    }

    /// Whether nothing at all lies over it or cuts it.
    func isClear(in surroundings: Surroundings, painter: Painter) throws -> Bool {
        let area = figure.bounds
        let covers = surroundings.items(over: area)
        guard !covers.isEmpty || surroundings.mayCut(area) else { return true }
        guard area.clipped(to: surroundings.window) == area else { return false }

        let ink = try painter.alphas(of: [figure.inBlack], over: area)
        let cut = try painter.alphas(of: [surroundings.cutting(figure.inBlack)], over: area)
        let cover = try painter.alphas(of: covers, over: area)
        return area.rows.allSatisfy { y in
            area.columns.allSatisfy { x in ink[x, y] == 0 || (cut[x, y] == ink[x, y] && cover[x, y] == 0) }
        }
    }

    /// A cluster stays if any of its letters shows.
    private func keeping(pieces isPieceShown: [Bool], letters isLetterShown: [Bool]) -> TextFigure {
        var shown = figure
        shown.pieces = []
        let newPlaces: [Int?] = zip(figure.pieces, isPieceShown).map { piece, isShown in
            guard isShown else { return nil }
            shown.pieces.append(piece)
            return shown.pieces.count - 1
        }

        var kept: [Letter] = []
        for cluster in letters.clusters where isLetterShown[cluster].contains(true) {
            kept += letters[cluster].map { letter in
                var moved = letter
                moved.piece = letter.piece.flatMap { newPlaces[$0] }
                return moved
            }
        }
        return TextFigure(figure: shown, letters: kept)
    }
}

extension [Letter] {
    /// The indices of neighbours that show the same text together.
    var clusters: [Range<Int>] {
        var clusters: [Range<Int>] = []
        clusters.reserveCapacity(count)
        var start = 0
        for end in indices.lazy.map({ $0 + 1 }) where end == count || !self[end].sharesCluster(with: self[start]) {
            clusters.append(start..<end)
            start = end
        }
        return clusters
    }
}

extension Figure {
    var inBlack: DrawItem { DrawItem(.fill(self, .color(.opaqueBlack))) }
}

/// How opaque some items are over an area of the canvas.
struct Alphas {
    fileprivate let area: PixelRect
    /// Nil if nothing is painted.
    fileprivate let pixmap: Pixmap?

    /// The pixel must lie in the area.
    subscript(x: Int, y: Int) -> UInt8 {
        guard let pixmap else { return 0 }
        return UInt8(truncatingIfNeeded: pixmap.row(y - area.rows.lowerBound)[x - area.columns.lowerBound].alphaChannel)
    }
}

extension Painter {
    func alphas(of items: [DrawItem], over area: PixelRect) throws -> Alphas {
        guard !items.isEmpty, !area.isEmpty else { return Alphas(area: area, pixmap: nil) }
        return Alphas(area: area, pixmap: try pixmap(of: DrawList(items, over: area), jobs: 1))
    }
}

extension DrawList {
    /// An area of a canvas as a clear canvas of its own, with `density` pixels along each of the other's.
    init(_ items: [DrawItem], over area: PixelRect, density: Double = 1) {
        let map = Affine(scale: Point(repeating: density), translation: -area.rect.low * density)
        self.init(canvas: PixelRect(around: area.rect.mapped(by: map)), background: 0, items: items.mapped(by: map))
    }
}
