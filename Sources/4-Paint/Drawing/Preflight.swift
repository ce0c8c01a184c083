import CardPressGeometry
import CardPressModel
import CardPressScene
import CardPressSupport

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

        let footprints = Footprint.all(in: scene)
        return footprints.enumerated().flatMap { index, footprint in
            preflight.faults(of: footprint, under: footprints[(index + 1)...]).map { (footprint.element.id, $0) }
        }
    }

    private func faults(of footprint: Footprint, under later: ArraySlice<Footprint>) -> [Failure] {
        let isIcon = footprint.element.kind == .image && footprint.art.allSatisfy(isIconSized)
        let faults = [
            smallText(footprint.fontSize),
            nearCut(footprint.lettering + (isIcon ? footprint.art : [])),
            footprint.bitmaps.max { $0.pixelSide < $1.pixelSide }.flatMap(lowResolution),
            isIcon ? nil : shortOfBleed(footprint.art),
            covered(footprint.lettering, by: later),
        ]
        return faults.compactMap(\.self)
    }

    /// A letter counts as hidden if its middle is.
    private func covered(_ letters: [Rect], by later: ArraySlice<Footprint>) -> Failure? {
        guard !letters.isEmpty else { return nil }
        let covers = later.flatMap(\.covers)
        let count = letters.count { letter in covers.contains { $0.hides(letter.centre) } }
        guard count > 0 else { return nil }
        return Failure(
            .coveredText, "a later element hides \(count) of its letters",
            hint: #"move one of the two, or give that element an "id" and the text an "avoid""#)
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
