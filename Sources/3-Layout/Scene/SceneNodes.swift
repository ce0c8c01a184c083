import CardPressGeometry
import CardPressModel
import CardPressTypesetting

/// Nodes that are drawn as one. Each element becomes a group.
///
/// The properties from `clips` on act in the order in which they stand here, each on the result of those before it.
package struct SceneGroup: Sendable {
    /// Nil for a group that is only a part of an element.
    package var element: PlacedElement?
    /// From the children's space to the parent's.
    package var transform: Affine = Affine()
    /// From the bottom up.
    package var children: [SceneNode]
    /// Whether the upright paths, images and clips in it have their edges on whole pixels. Text never has.
    /// Nil to do as the group around it does.
    package var snaps: Bool?
    /// Only what lies inside all of these shows.
    package var clips: [Outline] = []
    package var duotone: Duotone<Color>?
    /// Takes the place of the colours, and keeps their alpha. Its bounds are in the children's space.
    package var tint: ScenePaint?
    /// This factor and the next two are those of CSS's filter functions.
    package var saturation: Double = 1
    package var brightness: Double = 1
    package var contrast: Double = 1
    /// The standard deviation of a Gaussian blur.
    package var blur: Double = 0
    /// Its alpha lets the group through. It lies in the children's space.
    package var mask: SceneNode?
    /// The first lies on top.
    package var shadows: [SceneShadow] = []
    package var opacity: Double = 1
    package var blendMode: BlendMode = .normal

    package init(children: [SceneNode]) {
        self.children = children
    }
}

/// A group's silhouette, blurred and drawn under it.
package struct SceneShadow: Sendable {
    package let color: Color
    /// As in CSS: twice the standard deviation.
    package let radius: Double
    /// On the card's axes, however the group is turned.
    package let offset: Point

    package init(color: Color, radius: Double, offset: Point) {
        self.color = color
        self.radius = radius
        self.offset = offset
    }
}

/// An outline that is filled or stroked.
package struct ScenePath: Sendable {
    package enum Style: Sendable {
        case fill
        /// All that lies within `radius` of the outline, on both sides of it.
        case stroke(radius: Double)
        /// The same for contours that are not closed unless they return to their start. It has round ends.
        case openStroke(radius: Double)
        /// The parts of a stroke that the pattern of lengths on and off draws. They have square ends.
        case dashes([Double], radius: Double, isOpen: Bool)
    }

    package let outline: Outline
    package let style: Style
    package let paint: ScenePaint

    package init(_ outline: Outline, style: Style = .fill, paint: ScenePaint) {
        self.outline = outline
        self.style = style
        self.paint = paint
    }
}

/// A paint with the rectangle that a gradient spans.
package struct ScenePaint: Sendable {
    package let paint: Paint
    package let bounds: Rect

    package init(_ paint: Paint, over bounds: Rect) {
        self.paint = paint
        self.bounds = bounds
    }
}

/// A picture, seen through an outline.
package struct SceneImage: Sendable {
    /// How the picture covers the outline.
    package enum Spread: Sendable {
        case once
        /// It repeats in all directions from where it is placed.
        case tiles
        /// It is cut up, and each piece is stretched on its own. They come row by row from the top left.
        case slices([Slice])
    }

    package struct Slice: Sendable {
        /// A part of the upright picture, taken about its centre.
        package let source: Rect
        /// What it is stretched over, before `placement`.
        package let target: Rect

        package init(source: Rect, target: Rect) {
            self.source = source
            self.target = target
        }
    }

    package let content: OpenedImage
    /// Places the upright picture, taken about its centre.
    package let placement: Affine
    package let outline: Outline
    package var spread: Spread = .once
    /// Whether a bitmap's pixels stay blocks.
    package var isSharp: Bool = false

    package init(_ image: OpenedImage, placement: Affine, outline: Outline) {
        content = image
        self.placement = placement
        self.outline = outline
    }

    /// The whole picture, stretched over `rect`.
    package init(_ image: OpenedImage, filling rect: Rect) {
        let placement = Affine(scale: rect.size / image.size, translation: rect.centre)
        self.init(image, placement: placement, outline: Outline(rect))
    }
}

/// Lines of glyph runs. Each run keeps its font, its glyphs and the text that they show.
package struct SceneText: Sendable {
    package struct Line: Sendable {
        /// Icons, and the bitmaps of those glyphs that have one. They lie under the marks.
        package var pictures: [SceneNode] = []
        /// From left to right.
        package var marks: [Mark] = []

        package init() {}
    }

    package struct Mark: Sendable {
        package enum Shape: Sendable {
            case glyphs(GlyphRun)
            /// An underline or a strike.
            case rule(Rect)
        }

        package let shape: Shape
        /// Nil for the text's own paint.
        package let color: Color?

        package init(_ shape: Shape, color: Color?) {
            self.shape = shape
            self.color = color
        }
    }

    /// A line around the letters. It covers none of them, and shows through none.
    package struct Stroke: Sendable {
        /// How far it reaches beyond them.
        package let radius: Double
        package let paint: ScenePaint

        package init(radius: Double, paint: ScenePaint) {
            self.radius = radius
            self.paint = paint
        }
    }

    package let lines: [Line]
    package let paint: ScenePaint
    package let stroke: Stroke?

    package init(lines: [Line], paint: ScenePaint, stroke: Stroke?) {
        self.lines = lines
        self.paint = paint
        self.stroke = stroke
    }
}
