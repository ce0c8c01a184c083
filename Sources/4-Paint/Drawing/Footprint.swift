import CardPressGeometry
import CardPressModel
import CardPressScene
import CardPressTypesetting

/// What one element leaves on the card, without the elements inside it. Lengths are in card units, about the card's centre.
struct Footprint {
    /// A bitmap as it is placed.
    struct Bitmap {
        /// In its own pixels.
        let size: Point
        /// How wide or high one of those pixels is on the card, whichever is more.
        let pixelSide: Double
    }

    /// An opaque fill or picture.
    struct Cover {
        let bounds: Rect
        /// Its own and those of the clips around it, each with the map from its space to the card's.
        let outlines: [(outline: Outline, transform: Affine)]

        func hides(_ point: Point) -> Bool {
            bounds.contains(point)
                && outlines.allSatisfy {
                    FlatOutline($0.outline, tolerance: 1).depth(of: $0.transform.inverse(point)) > 0
                }
        }
    }

    let element: PlacedElement
    /// The em of its smallest letters.
    var fontSize: Double = .infinity
    /// The boxes of its glyphs, and of the icons among them.
    var lettering: [Rect] = []
    /// The boxes of its pictures, shapes and panels.
    var art: [Rect] = []
    var bitmaps: [Bitmap] = []
    var covers: [Cover] = []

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
        var clips: [(outline: Outline, transform: Affine)] = []
        /// False if they let what lies below show through.
        var isOpaque = true

        func cover(_ outline: Outline, within bounds: Rect) -> [Footprint.Cover] {
            isOpaque && !isInText ? [Footprint.Cover(bounds: bounds, outlines: [(outline, transform)] + clips)] : []
        }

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
            place.clips.append((clip, place.transform))
        }
        if group.opacity < 1 || group.blendMode != .normal || group.mask != nil { place.isOpaque = false }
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
        if case .fill = path.style, path.paint.paint.hasNoAlpha {
            footprints[owner].covers += place.cover(path.outline, within: box)
        }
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
        if case .bitmap(let picture, _) = image.content.content, picture.isOpaque {
            footprints[owner].covers += place.cover(image.outline, within: box)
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

extension Paint {
    fileprivate var hasNoAlpha: Bool {
        switch self {
        case .color(let color): color.alpha == 1
        case .gradient(let gradient): gradient.colors.allSatisfy { $0.alpha == 1 }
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
