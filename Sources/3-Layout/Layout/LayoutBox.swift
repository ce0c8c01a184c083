import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressScene
import CardPressSupport

/// One element during layout: its content, and what it says of its size. Its effects, shadows and opacity are treated
/// alike for every kind.
///
/// It remembers what it has measured. A stack asks its children the same things several times, so without that the
/// cost would multiply with each level of nesting.
final class LayoutBox {
    typealias Axis = Arrangement.Axis

    let element: ResolvedElement
    let hasText: Bool
    let wraps: Bool
    let continues: Bool
    // Measuring asks for these keys again and again.
    let transform: Transform
    let size: Pair?
    let minSize: Pair
    let maxSize: Pair
    let grow: Double
    let alignSelf: Arrangement.Alignment?
    private let content: any ContentLayout
    private let mask: LayoutBox?
    private let units: Units
    /// From making the content. They are told when it is placed, so that problems come in the order of the elements.
    private var diagnostics: [Diagnostic] = []
    private var memo = MeasureMemo()

    /// An element with an error keeps its box, and draws nothing.
    init(_ element: ResolvedElement, isInStack: Bool, context: LayoutContext) {
        self.element = element
        transform = element.keys.transform
        size = transform.size
        minSize = element.keys.minSize
        maxSize = element.keys.maxSize
        grow = element.keys.grow
        alignSelf = element.keys.alignSelf
        units = context.units
        do {
            try Cancellation.check()
            content = try element.contentLayout(isInStack: isInStack, context: context, diagnostics: &diagnostics)
        } catch {
            diagnostics.append(element.source.diagnostic(.error, Failure(error)))
            content = EmptyLayout()
        }
        mask = element.mask.map { LayoutBox($0, isInStack: false, context: context) }
        hasText = content.hasText
        wraps = content.wraps
        continues = context.face.canContinue && element.continues
    }

    var ownHeight: Double? { content.ownHeight }

    /// Nil unless it is a group with a stack.
    var axis: Axis? { element.keys.stack }

    var rotation: Double { transform.rotation }

    /// Whether its `transform` leaves it where it would be without one.
    var isUnplaced: Bool { size == nil && transform.position == nil && transform.offset == [0, 0] && rotation == 0 }

    var hasFixedSize: Bool { givenSize(.horizontal, of: nil) != nil && givenSize(.vertical, of: nil) != nil }

    /// Nil where its size is `auto`, or is not given. A percentage is of `whole`, and 0 while that is not known.
    func givenSize(_ axis: Axis, of whole: Double?) -> Double? {
        guard let length = size?[axis], !length.isAuto else { return nil }
        return max(content.paddingSize[axis], units.convert(length, whole: whole ?? 0))
    }

    /// What `minSize`, `maxSize` and its padding allow. As in CSS, the least wins over the greatest.
    func limits(_ axis: Axis, of whole: Double?) -> ClosedRange<Double> {
        let least = max(content.paddingSize[axis], units.convert(minSize[axis], whole: whole ?? 0))
        let most = maxSize[axis]
        guard !most.isAuto, whole != nil || most.unit != .percent else { return least...Double.infinity }
        return least...max(least, units.convert(most, whole: whole ?? 0))
    }

    /// Its own width, or else its natural one. Where only `offer` is free, text and groups take no more.
    func width(in offer: Double?, height: Double?, textScale: Double) -> Double {
        let most = wraps ? offer ?? .infinity : .infinity
        let width = givenSize(.horizontal, of: offer) ?? min(most, naturalWidth(height: height, textScale: textScale))
        return width.clamped(to: limits(.horizontal, of: offer))
    }

    /// The least width that it takes where nothing presses on it but the width on offer.
    func narrowestWidth(textScale: Double) -> Double {
        let width = givenSize(.horizontal, of: nil) ?? leastWidth(textScale: textScale)
        return width.clamped(to: limits(.horizontal, of: nil))
    }

    /// Its own height, within its limits. Nil where that is `auto`.
    func givenHeight(of whole: Double?) -> Double? {
        givenSize(.vertical, of: whole)?.clamped(to: limits(.vertical, of: whole))
    }

    /// Its own height, or else its natural one.
    func height(of whole: Double?, width: Double, textScale: Double) -> Double {
        let height = givenSize(.vertical, of: whole) ?? naturalHeight(width: width, textScale: textScale)
        return height.clamped(to: limits(.vertical, of: whole))
    }

    func naturalWidth(height: Double?, textScale: Double) -> Double {
        measure(.naturalWidth(height: height), textScale) {
            content.naturalWidth(height: height ?? ownHeight?.clamped(to: limits(.vertical, of: nil)), textScale: $0)
        }
    }

    func leastWidth(textScale: Double) -> Double {
        measure(.leastWidth, textScale, content.leastWidth)
    }

    func naturalHeight(width: Double, textScale: Double) -> Double {
        measure(.naturalHeight(width: width), textScale) { content.naturalHeight(width: width, textScale: $0) }
    }

    func leastHeight(width: Double) -> Double {
        measure(.leastHeight(width: width), 0) { _ in content.leastHeight(width: width) }
    }

    /// Whether cutting its texts could make that side smaller.
    func canBeCut(along axis: Axis) -> Bool {
        hasText && givenSize(axis, of: nil) == nil
    }

    func cutWidth() -> Double {
        measure(.cutWidth, 0) { _ in content.cutWidth() }
    }

    func cutHeight(width: Double) -> Double {
        measure(.cutHeight(width: width), 0) { _ in content.cutHeight(width: width) }
    }

    /// From the top of its box. As in CSS, what has no text stands on its lower edge.
    func baseline(in allocation: Allocation) -> Double {
        measure(.baseline(allocation), allocation.textScale) { _ in
            content.baseline(in: allocation) ?? allocation.size.y
        }
    }

    /// The element as a group, with its centre at that point of its parent's space.
    /// Its spills are added to `spills`, in that space too.
    func place(in allocation: Allocation, at centre: Point, spills: inout [Spill], diagnostics: inout [Diagnostic])
        -> SceneGroup
    {
        diagnostics += self.diagnostics
        var placed = PlacedContent()
        do {
            try Cancellation.check()
            placed = try content.place(in: allocation, diagnostics: &diagnostics)
        } catch {
            diagnostics.append(element.source.diagnostic(.error, Failure(error)))
        }

        var group = SceneGroup(children: placed.nodes)
        group.element = PlacedElement(
            id: element.id, kind: element.source.kind, size: allocation.size, rotation: rotation, text: placed.text)
        group.transform = Affine(degrees: rotation, translation: centre)
        group.snaps = element.snaps
        applyEffects(to: &group, in: allocation, diagnostics: &diagnostics)
        spills += placed.spills.map { $0.mapped(by: group.transform) }
        return group
    }

    /// None of them changes the size of any box.
    private func applyEffects(to group: inout SceneGroup, in allocation: Allocation, diagnostics: inout [Diagnostic]) {
        let keys = element.keys
        group.duotone = keys.duotone
        group.tint = keys.tint.map { ScenePaint($0, over: Rect(centred: allocation.size)) }
        group.saturation = keys.saturation
        group.brightness = keys.brightness
        group.contrast = keys.contrast
        group.blur = units.distance(keys.blur)
        group.blendMode = keys.blendMode
        group.opacity = keys.opacity
        group.shadows = keys.shadow.map { shadow in
            SceneShadow(color: shadow.color, radius: units.distance(shadow.radius), offset: units.point(shadow.offset))
        }

        guard let mask else { return }
        let container = Container(
            of: .group(givesWay: false), in: allocation, padding: units.insets(0), dpi: units.dpi, isStack: false)
        let slot = container.slot(for: mask)
        // A mask shows no words, so it can lose none.
        var spills: [Spill] = []
        group.mask = .group(
            mask.place(in: slot.allocation, at: slot.centre, spills: &spills, diagnostics: &diagnostics))
    }

    /// The answer is bounded as a written length is, since proportions multiply from one level to the next.
    private func measure(_ question: MeasureMemo.Question, _ textScale: Double, _ answer: (Double) -> Double) -> Double
    {
        // Without text, one answer holds at every scale.
        let scale = hasText ? textScale : 0
        if let known = memo[question, scale] { return known }
        guard !Cancellation.isRequested else { return 0 }
        let value = answer(scale).clamped(-Units.longest, Units.longest)
        memo[question, scale] = value
        return value
    }
}

/// Stands for the content of an element that has an error.
private struct EmptyLayout: ContentLayout {
    func place(in allocation: Allocation, diagnostics: inout [Diagnostic]) -> PlacedContent { PlacedContent() }
}

extension ResolvedElement {
    fileprivate func contentLayout(
        isInStack: Bool,
        context: LayoutContext,
        diagnostics: inout [Diagnostic]
    ) throws -> any ContentLayout {
        switch content {
        case .image(let reference):
            let layout = try ImageLayout(keys, showing: reference, context: context)
            if let warning = layout.warning {
                diagnostics.append(source.diagnostic(.warning, warning, key: ImageElement.keys.capInsets))
            }
            return layout
        case .text(let text):
            let isAuto = keys.transform.size.map { $0.x.isAuto || $0.y.isAuto } ?? isInStack
            return try TextLayout(text, of: self, hasAutoSize: isAuto, context: context, diagnostics: &diagnostics)
        case .shape where keys.outline == .shape(.line):
            return LineLayout(border: BorderStroke(keys.lineBorder, units: context.units))
        case .shape:
            return try ShapeLayout(keys, units: context.units)
        case .group:
            return try GroupLayout(self, isInStack: isInStack, context: context)
        case .refused(let failure):
            throw failure
        }
    }
}

/// The answers that one box has given, at the scale that is being tried and with its texts at their smallest.
private struct MeasureMemo {
    enum Question: Hashable {
        case naturalWidth(height: Double?)
        case leastWidth
        case naturalHeight(width: Double)
        case leastHeight(width: Double)
        case cutWidth
        case cutHeight(width: Double)
        case baseline(Allocation)
    }

    /// Each scale that a stack tries brings new widths, which are not asked about again.
    private static let mostAnswers = 64

    private var atSmallest: [Question: Double] = [:]
    private var atScale: [Question: Double] = [:]
    private var scale = 1.0

    subscript(question: Question, textScale: Double) -> Double? {
        get {
            if textScale == 0 { return atSmallest[question] }
            return textScale == scale ? atScale[question] : nil
        }
        set {
            if textScale == 0 {
                if atSmallest.count >= Self.mostAnswers { atSmallest.removeAll(keepingCapacity: true) }
                atSmallest[question] = newValue
            } else {
                if textScale != scale { atScale.removeAll(keepingCapacity: true) }
                scale = textScale
                atScale[question] = newValue
            }
        }
    }
}
