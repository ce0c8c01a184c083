import CardPressGeometry
import CardPressModel
import CardPressRaster
import CardPressScene
import CardPressSupport

extension CardScene {
    /// Nil unless the outlines would take too much time or memory to draw. It is the element that passes the limit.
    package var elementWithTooManySegments: ElementID? {
        var counter = SegmentCounter(metrics)
        do {
            _ = try counter.count(nodes, in: nil)
            return nil
        } catch {
            return error.element
        }
    }
}

private struct TooManySegments: Error {
    let element: ElementID?
}

/// Counts the segments that drawing a scene takes, before any dash or stroke is made.
///
/// Long segments cost more than short ones, so length counts too. It is in card units, so that a card that can be drawn
/// at one scale can be drawn at any.
private struct SegmentCounter {
    /// The length that costs about as much as a segment does.
    private static let lengthPerSegment = 10.0
    private static let crowdingPerSegment = 100.0
    private static let sidesOfDash = 4.0

    /// What is longer leaves the picture, where its length costs nothing.
    private let longest: Double
    private var total = 0.0

    init(_ metrics: CardMetrics) {
        longest = (metrics.size + 2 * metrics.bleed).length
    }

    /// Returns what one shadow of the nodes costs, which leaves out their own shadows.
    mutating func count(_ nodes: [SceneNode], in element: ElementID?) throws(TooManySegments) -> Double {
        var cast = 0.0
        for node in nodes {
            switch node {
            case .group(let group): cast += try count(group, in: group.element?.id ?? element)
            case .path(let path): cast += try add(segments(of: path), in: element)
            case .image(let image): cast += try add(segments(filling: image.outline), in: element)
            case .text(let text):
                cast += try count(text.lines.flatMap(\.pictures), in: element)
                cast += try add(segments(of: text), in: element)
            }
        }
        return cast
    }

    private mutating func count(_ group: SceneGroup, in element: ElementID?) throws(TooManySegments) -> Double {
        var cast = try count(group.children, in: element)
        if let mask = group.mask { cast += try count([mask], in: element) }
        for clip in group.clips {
            cast += try add(segments(filling: clip), in: element)
        }
        _ = try add(cast * Double(group.shadows.count), in: element)
        return cast
    }

    /// Returns `segments`.
    private mutating func add(_ segments: Double, in element: ElementID?) throws(TooManySegments) -> Double {
        total += segments
        guard total <= Double(Limit.sideSegments) else { throw TooManySegments(element: element) }
        return segments
    }

    private func segments(of path: ScenePath) -> Double {
        let outline = path.outline
        switch path.style {
        case .fill:
            return segments(filling: outline)
        case .stroke(let radius):
            return segments(stroking: outline, radius: radius)
        case .openStroke(let radius):
            return segments(stroking: outline, radius: radius) + sides(of: polylines(of: outline, isOpen: true))
        case .dashes(let pattern, let radius, let isOpen):
            let lines = polylines(of: outline, isOpen: isOpen)
            let dashes = lines.dashCount(of: pattern)
            let eachDash = Self.sidesOfDash + 2 * segments(along: 2 * radius)
            return segments(stroking: outline, radius: radius) + sides(of: lines) + dashes * eachDash
        }
    }

    /// A glyph is filled so quickly that it counts as one segment, as long as the way round its box.
    private func segments(of text: SceneText) -> Double {
        var count = 0.0
        for case .glyphs(let run) in text.lines.lazy.flatMap(\.marks).map(\.shape) {
            for glyph in run.glyphs {
                for case .outline(let outline, _) in glyph.art {
                    count += 1 + segments(along: outline.path.bounds.perimeter * run.fontSize)
                    guard let stroke = text.stroke else { continue }
                    count += segments(stroking: outline, radius: stroke.radius)
                }
            }
        }
        return count
    }

    /// The way round its box is free, since the pixels inside cost more than that.
    private func segments(filling outline: Outline) -> Double {
        let steps = outline.path.steps
        var pen = steps.last?.end ?? .zero
        var length = 0.0
        for step in steps {
            if case .curve(let first, let second, _) = step {
                length += min(longest, (first - pen).length) + min(longest, (second - first).length)
                pen = second
            }
            length += min(longest, (step.end - pen).length)
            pen = step.end
        }
        let bounds = outline.path.bounds
        let excess = max(0, length - bounds.perimeter)
        let crowding = min(EdgeDensity.of(edgeLength: excess, in: bounds.size), EdgeDensity.mostForFreeType)
        return Double(steps.count) + excess / Self.lengthPerSegment + crowding / Self.crowdingPerSegment
    }

    /// Each segment has two sides, and a way out to each at its corner.
    private func segments(stroking outline: Outline, radius: Double) -> Double {
        2 * segments(filling: outline) + Double(outline.path.steps.count) * 2 * segments(along: radius)
    }

    private func segments(along length: Double) -> Double {
        length.clamped(0, longest) / Self.lengthPerSegment
    }

    private func polylines(of outline: Outline, isOpen: Bool) -> [Polyline] {
        outline.path.polylines(tolerance: Path.pixelTolerance, isClosed: !isOpen)
    }

    private func sides(of lines: [Polyline]) -> Double {
        2 * Double(lines.reduce(0) { $0 + $1.points.count })
    }
}

extension Rect {
    fileprivate var perimeter: Double { max(0, 2 * size.sum()) }
}

extension [Polyline] {
    /// At most how many dashes `pattern` makes of them.
    fileprivate func dashCount(of pattern: [Double]) -> Double {
        let meanLength = pattern.reduce(0, +) / Double(pattern.count)
        // Each contour may go through the pattern's short lengths once more than its own length accounts for.
        return reduce(0) { $0 + $1.length / meanLength + Double(pattern.count) } / 2
    }
}
