import Batch
import CardModel
import Geometry
import Printing
import Rendering
import Resolve
import Support
import Tables
import TextFormats

func sheet(_ arguments: Arguments, _ console: Console) throws -> Status {
    var job = try Job(arguments)
    let output = try arguments.required(.output)
    let format = output == "-" ? "pdf" : try fileFormat(of: output)
    if format != "pdf" {
        try arguments.forbid([.paper, .duplex, .margin, .gap, .backOffset, .cardSize], "is for PDF sheets")
    }
    if output == "-" { try arguments.forbid([.json], "cannot go with -o -") }
    guard (format == nil) == arguments.has(.tts) else {
        throw format == nil
            ? Failure(
                "cannot tell what kind of sheet \(output) is",
                hint: "end it in .pdf to print or .png for an overview, or add --tts")
            : Failure("--tts writes several files", hint: "give -o a folder")
    }
    func make(_ plan: Plan, _ start: (RenderEngine) throws -> some Sheet) throws -> Status {
        let renderer = try job.engine()
        if format != nil { try Files.makeFolder(FilePath.folder(of: output)) }
        var (sheet, tally) = (try start(renderer), Tally(plan, console: console))
        Interrupt.listen()
        let files = try Stop.onError {
            try sheet.make(from: plan, options: job.options) { card in
                try Interrupt.check()
                tally.add(card)
                try console.emit(card.json([:]))
            }
        }
        console.inform(
            "Wrote \(files.last ?? output) from \(tally.done.counted("card"))" + tally.troubles)
        try console.finish(["ok": JSON(tally.failed == 0), "failed": JSON(tally.failed), "files": files.json])
        return tally.status
    }
    if format == nil {
        try arguments.forbid([.side], "cannot go with --tts, which takes both")
        let name =
            job.inputs[0] == "-"
            ? "deck" : FilePath.safeName(FilePath.stem(of: FilePath.resolved(DataFileName(job.inputs[0]).path)))
        let plan = try job.safePlan(
            to: .files(in: output, prefixes: ["-faces-", "-backs-", ".tts.json"].map { name + $0 }))
        job.options.surface = .paper
        return try make(plan) {
            try TabletopSheet(
                folder: output, name: name, baseURL: arguments[.baseURL], plan: plan, engine: $0, options: job.options)
        }
    }
    try arguments.forbid([.baseURL], "is for --tts")
    if format != "pdf" {
        let plan = try job.safePlan(to: .file(output))
        return try make(plan) { try ContactSheet(path: output, plan: plan, engine: $0, options: job.options) }
    }
    let options = try printOptions(arguments)
    job.options.surface = .paper
    if options.duplex != nil, job.selection.sides.count == 1 {
        try arguments.forbid([.side], "cannot go with --duplex, which takes both")
    }
    // On one side of the paper, backs would only be mixed in with the fronts.
    if !arguments.has(.side), options.duplex == nil, options.paper != nil { job.selection.sides = [.front] }
    let plan = try job.safePlan(to: .file(output))
    return try make(plan) {
        try PrintSheet(path: output, options: options, plan: plan, engine: $0)
    }
}

private func printOptions(_ arguments: Arguments) throws -> PrintSheet.Options {
    /// Pixels mean nothing on paper, so only 0 may go without a unit.
    func points(_ length: Length?) -> Double? {
        length.flatMap {
            $0.value == 0 || ($0.unit != .pixels && $0.unit != .percent) ? $0.inPixels(dpi: 72, whole: 0) : nil
        }.flatMap { abs($0) <= 14400 ? $0 : nil }
    }
    func size(_ text: String) -> Point? {
        guard let size = try? CardSize(parsing: text), let width = points(size.width), let height = points(size.height),
            min(width, height) >= 3
        else { return nil }
        return Point(width, height)
    }
    let distance = { (text: String) in points(try? Length(parsing: text)).flatMap { $0 >= 0 ? $0 : nil } }
    let papers = ["a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in", "legal": "8.5x14in"]
    var options = PrintSheet.Options()
    if arguments[.paper]?.lowercased() == "card" {
        try arguments.forbid([.margin, .gap], "cannot go with --paper card")
        options.paper = nil
    } else if let paper = try arguments.value(
        .paper, "use a4, letter, card or a size such as 210x297mm", { size(papers[$0.lowercased()] ?? $0) })
    {
        options.paper = paper
    }
    options.margin = try arguments.value(.margin, "give a length with a unit, such as 5mm", distance) ?? options.margin
    options.gap = try arguments.value(.gap, "give a length with a unit, such as 2mm", distance) ?? 0
    options.duplex = try arguments.choice(.duplex).flatMap(Imposition.Duplex.init)
    options.cardSize = try arguments.value(.cardSize, "use a preset such as poker, or a size such as 63x88mm", size)
    if options.duplex == nil { try arguments.forbid([.backOffset], "needs --duplex") }
    options.backOffset =
        try arguments.value(.backOffset, "give two lengths with units, such as 1mm,-0.5mm") { text in
            let parts = text.split(separator: ",").map { points(try? Length(parsing: String($0))) }
            return parts.count == 2 ? parts[0].flatMap { x in parts[1].map { Point(x, $0) } } : nil
        } ?? .zero
    return options
}
