import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressScene
import CardPressSupport

/// Texts that reach out of a box which is too small for them. That loses nothing by itself, so a spill is handed
/// outwards, and each clip and at last the card's edge is asked whether it hides one of their letters.
struct Spill {
    private struct Text {
        let id: ElementID
        let placed: PlacedElement.Text
        /// From its own space to that of whoever holds the spill.
        var transform: Affine
    }

    /// In card units, how much of a letter may be hidden before that is seen.
    private static let tolerance = 0.5

    private let cause: Failure
    /// What has been told of the cause. A loss of words takes its place.
    private let warning: Diagnostic?
    private var texts: [Text]

    init(of text: PlacedElement.Text, from id: ElementID, cause: Failure, warning: Diagnostic) {
        self.cause = cause
        self.warning = warning
        texts = [Text(id: id, placed: text, transform: Affine())]
    }

    /// Of all the texts in some elements.
    init(of elements: [SceneGroup], cause: Failure, warning: Diagnostic?) {
        self.cause = cause
        self.warning = warning
        texts = elements.flatMap { Self.texts(in: $0, transform: Affine()) }
    }

    func mapped(by transform: Affine) -> Spill {
        var spill = self
        for index in texts.indices {
            spill.texts[index].transform = transform * texts[index].transform
        }
        return spill
    }

    /// Tells of a text that is partly outside `edge`, and returns whether there is one. `place` says where it has gone.
    fileprivate func reportLoss(
        outside edge: FlatOutline, _ place: String, of face: ResolvedFace, to diagnostics: inout [Diagnostic]
    ) -> Bool {
        let lost = texts.filter { text in
            text.placed.ink().contains { edge.depth(of: text.transform($0)) < -Self.tolerance }
        }
        let lacking = lost.first { $0.placed.overflow != .warn }
        guard let text = lacking ?? lost.first else { return false }

        let message = "\(text.placed.words.quoted) is pushed \(place), since \(cause.cause)"
        let loss =
            lacking == nil
            ? Failure(.textCut, message, hint: cause.hint) : Failure(lack: .textCut, message, hint: cause.hint)
        if let told = diagnostics.lastIndex(where: { $0 == warning }) { diagnostics.remove(at: told) }
        diagnostics.append(face[text.id].warning(ofSurroundings: loss))
        return true
    }

    fileprivate static func flattened(_ outline: Outline) -> FlatOutline {
        FlatOutline(outline, tolerance: tolerance / 2)
    }

    private static func texts(in group: SceneGroup, transform outer: Affine) -> [Text] {
        let transform = outer * group.transform
        if let element = group.element, let text = element.text {
            return [Text(id: element.id, placed: text, transform: transform)]
        }
        return group.children.flatMap { child -> [Text] in
            guard case .group(let inner) = child else { return [] }
            return texts(in: inner, transform: transform)
        }
    }
}

extension Outline {
    /// Of the shorter side. A radius of a quarter of that side cuts just deeper.
    private static let deepCut = 0.1

    /// Whether it leaves out more of a corner of its bounds than merely rounding it does.
    var cutsCorners: Bool {
        let bounds = path.bounds
        let edge = Spill.flattened(self)
        return bounds.corners.contains { edge.depth(of: $0) < -Self.deepCut * bounds.size.min() }
    }
}

extension [Spill] {
    /// Tells of those that lose words outside `outline`, and keeps the others.
    mutating func reportLosses(
        outside outline: @autoclosure () -> Outline, _ place: String, of face: ResolvedFace,
        to diagnostics: inout [Diagnostic]
    ) {
        guard !isEmpty else { return }
        let edge = Spill.flattened(outline())
        self = filter { !$0.reportLoss(outside: edge, place, of: face, to: &diagnostics) }
    }
}
