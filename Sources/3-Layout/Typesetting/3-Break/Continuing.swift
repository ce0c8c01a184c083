import CardPressGeometry
import CardPressSupport

// Divides a text among several boxes.
//
// The smallest size settles the number of parts, and a search then finds the largest size that needs no more. All parts
// are lines of one shaped text, so markup, list numbers and directions carry on by themselves.

extension ShapedText {
    /// One for each box that it takes, all at one size. The last of `boxes` serves for as many as are needed.
    /// It may take the `allowed` number even if fewer would do.
    package func parts(in boxes: [TextBox], allowed: Int = 0) throws -> [FittedText] {
        guard let rules = boxes.first else { return [] }
        let largest = boxes.compactMap(\.fontSize).min() ?? rules.minFontSize
        var divider = TextDivider(self, boxes: boxes, smallest: min(rules.minFontSize, largest))
        var best = try divider.parts(at: divider.smallest, most: TextDivider.mostParts)
        let most = max(best.count, allowed)

        divider.keepsLinesTogether = true
        if let neater = try? divider.parts(at: divider.smallest, most: most) {
            best = neater
        } else {
            divider.keepsLinesTogether = false
        }

        var fitting = divider.smallest
        var tooLarge = largest
        var trial = largest
        while tooLarge - fitting > TextDivider.precision {
            try Cancellation.check()
            if let larger = try? divider.parts(at: trial, most: most) {
                best = larger
                fitting = trial
            } else {
                tooLarge = trial
            }
            trial = (fitting + tooLarge) / 2
        }
        return best
    }

    /// The same with all the boxes used, of which it needs one less. The last may get only two lines.
    package func parts(spreadOver boxes: [TextBox]) throws -> [FittedText] {
        let loose = try parts(in: boxes, allowed: boxes.count)
        guard loose.count < boxes.count, let last = loose.last else { return loose }
        var tighter = boxes
        tighter[loose.count - 1].lineLimit = max(1, last.lineCount - 2)
        return try parts(in: tighter, allowed: boxes.count)
    }

    fileprivate func isBold(_ line: Line) -> Bool {
        let letters = buffer.clusters[line.clusters].filter(\.firstUnit.isAlphanumeric)
        return !letters.isEmpty && letters.allSatisfy { text.style(of: buffer.runs[$0.run]).isBold }
    }

    /// The characters from a part's first line to its last.
    package func words(of part: FittedText) -> String {
        let clusters = part.lines.flatMap { [$0.clusters.first, $0.clusters.last] }.compactMap(\.self)
        guard let first = clusters.first, let last = clusters.last else { return "" }
        let units = buffer.clusters[first].units.lowerBound..<buffer.clusters[last].units.upperBound
        return String(decoding: buffer.units[units], as: UTF16.self)
    }
}

extension FittedText {
    /// Tells it from the other parts of its text, and from the same part after a change to another.
    package var digest: Digest { Digest("\(fontSize) \(lines.map(\.clusters))") }
}

private struct TextDivider {
    static let mostParts = 100
    static let precision = 1.0 / 64
    private static let noRoom = Failure(
        .overflow, "the text continues, but its box has no room for even one line",
        hint: #"enlarge the box, lower minFontSize, or move what it is to "avoid""#)
    private static let tooManyParts = Failure(
        .limitExceeded, "the text would continue beyond the limit of \(mostParts) parts",
        hint: "shorten it, enlarge its box, or lower minFontSize")

    let smallest: Double
    /// Whether no part may start or end with one line of a longer paragraph, or end inside a word or on a heading.
    var keepsLinesTogether = false
    private let shaped: ShapedText
    private let boxes: [TextBox]
    private let breaker: LineBreaker
    private let spacer: LineSpacer?
    private let lineHeight: Double
    private let margins: Overhang

    /// There is at least one box.
    init(_ shaped: ShapedText, boxes: [TextBox], smallest: Double) {
        self.shaped = shaped
        self.boxes = boxes
        self.smallest = smallest
        breaker = shaped.breaker(lineLimit: .max)
        lineHeight = shaped.lineHeight(in: boxes[0])
        spacer = LineSpacer(shaped, paragraphSpacing: boxes[0].paragraphSpacing, lineHeight: lineHeight)
        margins = shaped.greatestOverhang(lineHeight: lineHeight)
    }

    /// It throws if that size needs more than `most`.
    func parts(at fontSize: Double, most: Int) throws(Failure) -> [FittedText] {
        var parts: [FittedText] = []
        var place = breaker.skippingBlankLines(from: LineBreaker.Place())
        while !breaker.isAtEnd(place) {
            guard parts.count < most else { throw Self.tooManyParts }
            let box = box(parts.count)
            let flow = flow(in: box, fontSize: fontSize)
            var steps = steps(from: place, in: flow, lineLimit: box.lineLimit)
            if keepsLinesTogether {
                let next = self.flow(in: self.box(parts.count + 1), fontSize: fontSize)
                tidy(&steps, from: place, in: flow, before: next)
            }
            guard let last = steps.last else { throw Self.noRoom }

            var lines = steps.map(\.line)
            if !box.obstacles.isEmpty { lines[0].drop += margins.above }
            parts.append(
                FittedText(
                    fontSize: fontSize, overflows: false, box: box, lineHeight: lineHeight, lines: lines,
                    overhang: shaped.overhang(of: lines, lineHeight: lineHeight), ellipsis: nil))
            place = breaker.skippingBlankLines(from: last.next)
        }
        return parts
    }

    private func box(_ index: Int) -> TextBox { boxes[min(index, boxes.count - 1)] }

    private func flow(in box: TextBox, fontSize: Double) -> LineFlow {
        LineFlow(
            breaker, spacer: spacer, lineHeight: lineHeight, in: box, fontSize: fontSize,
            splitting: fontSize > smallest ? .afterPictures : .anywhere)
    }

    /// As many lines as the box holds.
    private func steps(from place: LineBreaker.Place, in flow: LineFlow, lineLimit: Int) -> [LineFlow.Step] {
        let room = (flow.size - [0, margins.below]) * LineBreaker.slack
        var steps: [LineFlow.Step] = []
        while steps.count < lineLimit, !breaker.isAtEnd(steps.last?.next ?? place),
            let step = step(after: steps.last, orAt: place, in: flow), step.bottom <= room.y,
            step.line.width <= room.x
        {
            steps.append(step)
        }
        return steps
    }

    private func step(
        after previous: LineFlow.Step?, orAt start: LineBreaker.Place, in flow: LineFlow, mayEndInHyphen: Bool = true
    ) -> LineFlow.Step? {
        flow.step(
            at: previous?.next ?? start, below: previous?.bottom ?? margins.above, isFirst: previous == nil,
            mayEndInHyphen: mayEndInHyphen)
    }

    /// Hands lines on to the next box until neither has a lone one, unless that would empty this one.
    private func tidy(
        _ steps: inout [LineFlow.Step], from start: LineBreaker.Place, in flow: LineFlow, before next: LineFlow
    ) {
        func mayEnd(after index: Int) -> Bool {
            guard !steps[index].line.endsParagraph else {
                return breaker.isAtEnd(steps[index].next) || !shaped.isBold(steps[index].line)
            }
            guard index > 0, !steps[index - 1].line.endsParagraph else { return false }
            return step(after: nil, orAt: steps[index].next, in: next)?.line.endsParagraph != true
        }

        if let last = steps.indices.last(where: mayEnd) { steps.removeSubrange((last + 1)...) }
        guard let last = steps.last, last.line.mark == .hyphen,
            let whole = step(after: steps.dropLast().last, orAt: start, in: flow, mayEndInHyphen: false),
            whole.bottom <= last.bottom
        else { return }
        steps[steps.count - 1] = whole
    }
}
