import CardPressGeometry
import CardPressModel
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// Finds what looks right on a screen and would print badly.
package struct Preflight {
    /// How far a cut may stray, and so how far inside it text should stay.
    static let safeInches = 0.125
    private static let leastPoints = 6.0
    private static let leastDPI = 200.0
    /// An image no larger than this on either side is taken for an icon, which must not be cut.
    private static let iconInches = 0.5
    /// In card units. Sizes are rounded to whole ones, so less than one is nobody's mistake.
    private static let slack = 1.0

    private let metrics: CardMetrics
    private let cutLine: FlatOutline
    /// The bounds of the cut line.
    private let trim: Rect
    /// Whether the bleed is the art's to cover.
    private let needsArtInBleed: Bool

    /// With `fillsBleed`, the bleed will be filled whatever the art covers.
    package static func faults(in scene: CardScene, fillsBleed: Bool) -> [(element: ElementID, failure: Failure)] {
        let outline = scene.cutLine
        let preflight = Preflight(
            metrics: scene.metrics,
            cutLine: FlatOutline(outline, tolerance: slack / 4),
            trim: outline.path.tightBounds,
            needsArtInBleed: !fillsBleed && scene.metrics.bleed > 0)

        return Footprint.all(in: scene).flatMap { footprint in
            preflight.faults(of: footprint).map { (footprint.element.id, $0) }
        }
    }

    private func faults(of footprint: Footprint) -> [Failure] {
        let isIcon = footprint.element.kind == .image && footprint.art.allSatisfy(isIconSized)
        let faults = [
            smallText(footprint.fontSize),
            nearCut(footprint.lettering + (isIcon ? footprint.art : [])),
            footprint.bitmaps.max { $0.pixelSide < $1.pixelSide }.flatMap(lowResolution),
            isIcon ? nil : shortOfBleed(footprint.art),
        ]
        return faults.compactMap(\.self)
    }

    private func isIconSized(_ box: Rect) -> Bool {
        box.size.max() <= Self.iconInches * metrics.dpi + Self.slack
    }

    private func smallText(_ fontSize: Double) -> Failure? {
        let points = fontSize / metrics.dpi * Length.pointsPerInch
        // What would be told as 6 pt passes.
        guard (points * 10).rounded() / 10 < Self.leastPoints else { return nil }
        return Failure(
            .smallText,
            "it is set at \(points.short(1)) pt, and text under \(Self.leastPoints.plain) pt is hard to read",
            hint: "give it a larger fontSize; if it shrank to fit, shorten it or enlarge its box")
    }

    private func nearCut(_ boxes: [Rect]) -> Failure? {
        let safe = Self.safeInches * metrics.dpi
        guard let depth = boxes.flatMap(\.corners).map(cutLine.depth).min(), depth < safe - Self.slack else {
            return nil
        }
        let cause =
            depth < 0
            ? "it crosses the trim by \(printed(-depth))"
            : "it is \(printed(depth)) from the trim, and a cut may stray by 1/8 inch (\(printed(safe)))"
        return Failure(.nearTrim, cause, hint: "move it \(printed(safe - depth)) inwards, or make it smaller")
    }

    private func lowResolution(_ bitmap: Footprint.Bitmap) -> Failure? {
        let dpi = metrics.dpi / bitmap.pixelSide
        guard dpi.rounded() < Self.leastDPI else { return nil }
        let wanted = (bitmap.size * Self.leastDPI / dpi).rounded(.toNearestOrAwayFromZero)
        return Failure(
            .lowResolution,
            "a picture of \(bitmap.size.inPixels) is placed at \(dpi.short(0)) dpi, and under \(Self.leastDPI.plain) looks blurred",
            hint: "use one of at least \(wanted.inPixels) or an SVG, or show it smaller")
    }

    private func shortOfBleed(_ boxes: [Rect]) -> Failure? {
        guard needsArtInBleed, !boxes.isEmpty else { return nil }
        let sides: [(name: String, overhang: (Rect) -> Double)] = [
            ("top", { trim.low.y - $0.low.y }),
            ("right", { $0.high.x - trim.high.x }),
            ("bottom", { $0.high.y - trim.high.y }),
            ("left", { trim.low.x - $0.low.x }),
        ]
        let gaps = sides.compactMap { side -> (name: String, gap: Double)? in
            let overhang = boxes.map(side.overhang).max() ?? -.infinity
            let isShort = overhang > -Self.slack && overhang < metrics.bleed - Self.slack
            return isShort ? (side.name, metrics.bleed - overhang) : nil
        }
        guard let widest = gaps.map(\.gap).max() else { return nil }

        let names = gaps.map(\.name).joined(separator: ", ")
        return Failure(
            .shortOfBleed, "it reaches the trim but ends \(printed(widest)) short of the bleed's edge (\(names))",
            hint: "extend it over the bleed, or use \(OptionName.extendsBleed) for finished art")
    }

    private func printed(_ length: Double) -> String {
        "\((length / metrics.dpi * Length.millimetersPerInch).short(1)) mm"
    }
}

extension Point {
    fileprivate var inPixels: String { "\(x.short(0)) × \(y.short(0)) px" }
}

/// What one element leaves on the card, without the elements inside it. Lengths are in card units, about the card's centre.
struct Footprint {
    /// A bitmap as it is placed.
    struct Bitmap {
        /// In its own pixels.
        let size: Point
        /// How wide or high one of those pixels is on the card, whichever is more.
        let pixelSide: Double
    }

    let element: PlacedElement
    /// The em of its smallest letters.
    var fontSize: Double = .infinity
    /// The boxes of its glyphs, and of the icons among them.
    var lettering: [Rect] = []
    /// The boxes of its pictures, shapes and panels.
    var art: [Rect] = []
    var bitmaps: [Bitmap] = []

    /// One for each element that shows, in painting order. Its boxes may reach beyond the picture.
    static func all(in scene: CardScene) -> [Footprint] {
        var walker = FootprintWalker()
        walker.walk(scene.nodes, at: FootprintWalker.Place())
        let picture = Rect(centred: scene.metrics.size).grown(by: scene.metrics.bleed)
        return walker.footprints.filter { ($0.lettering + $0.art).contains(where: picture.meets) }
    }
}

private struct FootprintWalker {
    /// What the groups around a node do to it.
    struct Place {
        var transform = Affine()
        /// The bounds of what their clips leave.
        var visible = Rect(centred: Point(repeating: .infinity))
        /// Which of the footprints is that of the nearest element.
        var owner: Int?
        var isInText = false

        /// Where a rectangle shows on the card. Nil if it does not.
        func shown(_ rect: Rect) -> Rect? {
            let shown = rect.mapped(by: transform).clipped(to: visible)
            return shown.isEmpty ? nil : shown
        }
    }

    private(set) var footprints: [Footprint] = []

    mutating func walk(_ nodes: [SceneNode], at place: Place) {
        for node in nodes {
            switch node {
            case .group(let group): walk(group, at: place)
            case .path(let path): add(path, at: place)
            case .image(let image): add(image, at: place)
            case .text(let text): add(text, at: place)
            }
        }
    }

    private mutating func walk(_ group: SceneGroup, at outer: Place) {
        guard group.opacity > 0 else { return }
        var place = outer
        place.transform = outer.transform * group.transform
        for clip in group.clips {
            place.visible = place.shown(clip.path.bounds) ?? .empty
        }
        if let element = group.element {
            place.owner = footprints.count
            footprints.append(Footprint(element: element))
        }
        walk(group.children, at: place)
    }

    private mutating func add(_ path: ScenePath, at place: Place) {
        let reach =
            switch path.style {
            case .fill: 0.0
            case .stroke(let radius), .openStroke(let radius), .dashes(_, let radius, _): radius
            }
        guard let owner = place.owner, let box = place.shown(path.outline.path.tightBounds.grown(by: reach)) else {
            return
        }
        footprints[owner].art.append(box)
    }

    private mutating func add(_ image: SceneImage, at place: Place) {
        var bounds = image.outline.path.tightBounds
        var stretch = Point.one
        switch image.spread {
        case .once: bounds = bounds.clipped(to: Rect(centred: image.content.size).mapped(by: image.placement))
        case .tiles: break
        // The pieces between the corners are meant to be stretched.
        case .slices(let slices): stretch *= slices.map { ($0.target.size / $0.source.size).min() }.min() ?? 1
        }
        guard let owner = place.owner, let box = place.shown(bounds) else { return }

        if place.isInText {
            footprints[owner].lettering.append(box)
        } else {
            footprints[owner].art.append(box)
        }
        guard case .bitmap = image.content.content, !image.isSharp, image.content.placeholder == nil else { return }
        let pixel = (place.transform * image.placement).scale * stretch
        footprints[owner].bitmaps.append(Footprint.Bitmap(size: image.content.size, pixelSide: pixel.max()))
    }

    private mutating func add(_ text: SceneText, at outer: Place) {
        guard let owner = outer.owner else { return }
        var place = outer
        place.isInText = true

        for line in text.lines {
            walk(line.pictures, at: place)
            for case .glyphs(let run) in line.marks.map(\.shape) {
                let boxes = run.glyphBounds.compactMap(place.shown)
                guard !boxes.isEmpty else { continue }
                footprints[owner].lettering += boxes
                footprints[owner].fontSize = min(footprints[owner].fontSize, run.fontSize * place.transform.scale.y)
            }
        }
    }
}

extension GlyphRun {
    /// Of each outline that it draws, in the text's space.
    fileprivate var glyphBounds: [Rect] {
        glyphs.flatMap { glyph in
            glyph.art.compactMap { art in
                guard case .outline(let outline, _) = art else { return nil }
                return outline.path.bounds.mapped(by: transform(of: glyph))
            }
        }
    }
}
