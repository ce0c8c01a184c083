import CardPressBatch
import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRaster
import CardPressRendering
import CardPressSupport
import CardPressTypesetting

/// Where the elements of one side of a card go, as `cardpress check` lists it. Measures are in the picture's pixels.
public struct MeasuredCard: Sendable, Equatable {
    /// Of the picture, bleed included.
    public let width: Int
    /// Of the picture, bleed included.
    public let height: Int
    /// In the order of drawing, so each group comes before its children. Hidden elements are left out.
    public let elements: [MeasuredElement]
    /// What did not keep the card from being laid out.
    public let warnings: [Diagnostic]

    init(_ layout: LaidOutFace, warnings: [Diagnostic]) {
        let drawing = layout.drawing
        width = drawing.list.width
        height = drawing.list.height
        elements = drawing.elements.map {
            MeasuredElement($0, source: layout.source(of: $0), scale: drawing.canvas.scale)
        }
        self.warnings = warnings
    }

    /// The first element with that id, at any depth.
    public subscript(id id: String) -> MeasuredElement? { elements.first { $0.id == id } }
}

extension DeckJob where Picture == MeasuredCard, Outcome == Void {
    /// Lays out every card and decodes its images, but paints nothing, as `cardpress check` does. A card that fails
    /// still has the sides that could be laid out. Pictures that would share a name are errors of the run.
    public static var measure: Self {
        Self { deck, engine, options, report in
            // No input can lie in this folder, so the only conflicts are names that collide.
            let pictures = Output("the pictures", .pictures(suffix: "png"), in: "/dev/null", option: .output)
            let plan = try Plan(deck, engine: engine, options: options, writing: [pictures])
            try plan.requireCards()

            try report(plan.startEvent())
            let cards = plan.draw(with: engine, lead: .pictures) { card in
                card.layOut()
                card.verifyImages()
                let warnings = card.result.diagnostics.filter { $0.severity == .warning }
                let sides = card.faces.map { ($0.side, MeasuredCard($0.layout, warnings: warnings)) }
                return Dictionary(uniqueKeysWithValues: sides)
            }
            for card in cards {
                try report(.card(card))
            }
        }
    }
}

/// One element as it was laid out.
public struct MeasuredElement: Sendable, Equatable {
    /// A rectangle on the picture, before it is turned about its centre.
    public struct Box: Sendable, Equatable {
        /// From the picture's left edge.
        public let x: Double
        /// From its top.
        public let y: Double
        /// In pixels.
        public let width: Double
        /// In pixels.
        public let height: Double
        /// In degrees clockwise, with that of the groups around it.
        public let rotation: Double
    }

    /// How a text was set.
    public struct FittedText: Sendable, Equatable {
        /// As it was written, markup included.
        public let source: String
        /// The characters of each line, with U+FFFC for an icon. A hyphen or an ellipsis that was added is left out.
        public let lines: [String]
        /// The size that fits. It is 0 if there are no lines.
        public let fontSize: Double
        /// The PostScript names of its fonts, in the order of first use.
        public let fonts: [String]
        /// Whether it did not fit, and ends in an ellipsis.
        public let isCut: Bool
        /// Around its lines.
        public let box: Box
    }

    /// What it shows.
    public let kind: ElementKind
    /// As the card gives it.
    public let id: String?
    /// Such as `elements[2].elements[0]`, which counts the elements after repeats and includes.
    public let path: String
    /// How many groups lie around it.
    public let depth: Int
    /// The room that it has.
    public let box: Box
    /// Nil unless it is a text.
    public let text: FittedText?
    /// As in `text "cost"`.
    public let title: String

    fileprivate init(_ drawn: DrawnElement, source: ElementSource, scale: Double) {
        func box(of rect: Rect) -> Box {
            let size = rect.size * scale
            let corner = drawn.transform(rect.centre) - size / 2
            return Box(x: corner.x, y: corner.y, width: size.x, height: size.y, rotation: drawn.rotation)
        }

        kind = source.kind
        id = source.id
        path = source.label
        title = source.title
        depth = drawn.depth
        self.box = box(of: drawn.placed.box)
        text = drawn.placed.text.map { text in
            FittedText(
                source: text.words,
                lines: text.lines(),
                fontSize: text.fontSize * scale,
                fonts: text.fonts.map(\.names.postScript),
                isCut: text.isCut,
                box: box(of: text.bounds))
        }
    }
}
