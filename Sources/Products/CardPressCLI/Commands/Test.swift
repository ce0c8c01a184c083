import CardModel
import Goldens
import Pages
import Support
import TextFormats

func test(_ arguments: Arguments, _ console: Console) throws -> Status {
    let job = try Job(arguments)
    var run = GoldenRun(folder: try arguments.required(.golden))
    (run.tolerance, run.updates, run.reportFolder) = (
        try tolerance(arguments), arguments.has(.update), arguments[.report]
    )
    if let report = run.reportFolder,
        GoldenRun.reportKinds.contains(where: {
            FilePath.resolved(FilePath.join(report, $0)) == FilePath.resolved(run.folder)
        })
    {
        throw Failure("the report would overwrite the goldens in \(run.folder)", hint: "give --report another folder")
    }
    let plan = try job.plan(to: .folder(run.folder, suffix: "png"))
    guard plan.conflicts.isEmpty else { throw CardError(plan.conflicts) }
    var (tally, results) = (Tally(plan, console: console), [GoldenRun.Result]())
    let engine = try job.engine()
    Interrupt.listen()
    for (card, found) in run.run(plan, engine: engine, options: job.options).lazy.map({ ($0.summary, $0.results) }) {
        try Interrupt.check()
        tally.add(card)
        for result in found {
            if result.status == .updated { console.inform("\(result.name): \(result.message)") }
            if result.isFailure, result.status != .error { console.say("\(result.name): \(result.message)", color: 31) }
            if !result.systemFonts.isEmpty {
                console.say(
                    "\(result.name): uses the system font \(result.systemFonts.joined(separator: ", ")), so its golden may not travel",
                    color: 33)
            }
            try console.emit(result.json)
        }
        results += found
    }
    if results.isEmpty {
        let problem = Diagnostic(job.noCards)
        console.report([problem])
        results = [GoldenRun.Result(problem: problem)]
    }
    let (failed, updated, strays) = (
        results.count(where: \.isFailure), results.count { $0.status == .updated }, run.strays(plan)
    )
    let changes = failed > 0 ? GoldenVersions.changes(in: run.folder) : []
    let notes =
        strays.map { "\($0): no card has this golden" }
        + changes.map { "changed since the goldens were recorded: \($0)" }
    for note in notes { console.say(note, color: 33) }
    try Stop.onError {
        let isWhole = failed == 0 && !arguments.has(.only) && !arguments.has(.side)
        if run.updates, failed < results.count { try GoldenVersions.record(in: run.folder, replacing: isWhole) }
        if let folder = run.reportFolder { try Pages.writeReport(results, notes: notes, in: folder) }
        if let path = arguments[.junit] {
            try Files.makeFolder(FilePath.folder(of: path))
            try OutputFile.write(GoldenRun.junit(results), to: path)
        }
    }
    let passed = results.count - failed - updated
    let advice = results.contains { $0.isFailure && $0.status != .error } ? "; --update accepts the new pictures" : ""
    console.inform(
        "Goldens: \(passed.grouped) matched, \(failed.grouped) failed"
            + (updated > 0 ? ", \(updated.grouped) updated" : "") + advice)
    if let folder = run.reportFolder { console.inform("The report is \(FilePath.join(folder, "index.html"))") }
    try console.finish([
        "ok": JSON(failed == 0), "passed": JSON(passed), "failed": JSON(failed), "updated": JSON(updated),
        "unusedGoldens": strays.json, "changedVersions": changes.json,
    ])
    return failed > 0 ? .failed : .done
}

func tolerance(_ arguments: Arguments) throws -> Tolerance {
    var tolerance = Tolerance(
        threshold: UInt8(try arguments.number(.threshold, in: 0...255) ?? 0),
        ignoresAntialiasing: arguments.has(.ignoreAntialiasing))
    if arguments[.maxDiff]?.last == "%" {
        tolerance.maxPercent =
            try arguments.value(.maxDiff, "give 0% to 100%") {
                Double(decimal: String($0.dropLast())).flatMap { (0...100).contains($0) ? $0 : nil }
            } ?? 0
    } else {
        tolerance.maxPixels = try arguments.number(.maxDiff, in: 0...Limit.imagePixels) ?? 0
    }
    tolerance.ignoredAreas = try arguments.values(.ignore, "give four whole numbers, such as 0,0,200,50") { text in
        let parts = text.split(separator: ",", omittingEmptySubsequences: false).map { Int($0.trimmed) ?? -1 }
        return parts.count == 4 && parts.allSatisfy { $0 >= 0 } ? SIMD4(parts) : nil
    }
    return tolerance
}
