import Batch
import CardModel
import Support
import TextFormats

func check(_ arguments: Arguments, _ console: Console) throws -> Status {
    let job = try Job(arguments)
    // No input can lie in this folder, so only names that collide are found.
    let plan = try job.plan(to: .folder("/dev/null", suffix: "png"))
    guard plan.hasCards else { throw job.noCards }
    var tally = Tally(plan, console: console)
    let engine = try job.engine()
    console.report(plan.conflicts)
    for card in plan.check(with: engine, options: job.options) {
        tally.add(card.summary)
        if !arguments.has(.quiet), !console.printsJSON { try Console.output(card.faces.map(listing).joined()) }
        try console.emit(card.summary.json(["sides": JSON(card.faces.map(describe))]))
    }
    let isOK = tally.failed == 0 && plan.conflicts.isEmpty
    console.inform(
        "Checked \(tally.done.counted("card"))" + (isOK && tally.warned == 0 ? ": no problems" : tally.troubles))
    try console.finish(["ok": JSON(isOK), "failed": JSON(tally.failed), "diagnostics": plan.conflicts.json])
    return isOK ? .done : .failed
}

private func listing(_ face: PreparedCard.Face) -> String {
    let scale = face.layout.drawing.canvas.scale
    let lines = face.layout.drawing.elements.map { drawn in
        let element = drawn.placed
        let size = element.size * scale
        let corner = drawn.transform.translation - size / 2
        let text = element.text.map {
            ", \($0.fonts.map(\.names.postScript).joined(separator: " + ")) \(($0.fontSize * scale).short(1)) px, \($0.lineCount.counted("line"))"
        }
        return
            "  \(element.source.title): \(size.x.short(1))×\(size.y.short(1)) at \(corner.x.short(1)),\(corner.y.short(1))\(text ?? "")\n"
    }
    return "\(face.name): \(face.layout.drawing.list.width)×\(face.layout.drawing.list.height)\n" + lines.joined()
}

/// All measures are in the pixels of the picture.
private func describe(_ face: PreparedCard.Face) -> JSON {
    let (layout, scale) = (face.layout, face.layout.drawing.canvas.scale)
    let number = { (value: Double) in JSON((value * 1e4).rounded() / 1e4) }
    let elements = layout.drawing.elements.map { drawn in
        let element = drawn.placed
        let size = element.size * scale
        let corner = drawn.transform.translation - size / 2
        return JSON(object: [
            "type": JSON(element.source.kind.rawValue), "id": element.source.id.map(JSON.init),
            "path": JSON(element.source.label),
            "box": JSON(object: [
                "x": number(corner.x), "y": number(corner.y), "width": number(size.x), "height": number(size.y),
                "rotation": number(element.rotation),
            ]),
            "text": element.text.map { JSON($0.words) },
            "font": element.text?.fonts.first.map { JSON($0.names.postScript) },
            "fonts": element.text?.fonts.map(\.names.postScript).json,
            "fontSize": element.text.map { number($0.fontSize * scale) },
            "lines": element.text.map { JSON($0.lineCount) }, "truncated": element.text.map { JSON($0.isCut) },
        ])
    }
    return JSON(object: [
        "side": JSON(face.side.rawValue), "width": JSON(layout.drawing.list.width),
        "height": JSON(layout.drawing.list.height),
        "elements": JSON(elements),
    ])
}
