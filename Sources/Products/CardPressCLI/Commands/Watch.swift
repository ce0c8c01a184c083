import Batch
import CardModel
import Pages
import Support
import TextFormats

/// Files are looked at by name every 50 ms, which needs nothing of the system and survives an editor's rename-on-save.
func watch(_ arguments: Arguments, _ console: Console) throws -> Status {
    let (job, folder) = (try Job(arguments, recordsFiles: true), try arguments.required(.output))
    guard folder != "-", try fileFormat(of: folder) == nil else {
        throw Failure("watch writes to a folder", hint: "as in -o out")
    }
    guard !(job.inputs + arguments.all(.data)).contains("-") else {
        throw Failure("standard input cannot be watched", hint: "name a file")
    }
    let destination = Destination.folder(folder, suffix: "png")
    var deck = try job.deck()
    _ = try job.engine()
    try Files.makeFolder(folder)
    Interrupt.listen()
    console.inform("Watching. Open \(FilePath.join(folder, "index.html")); Ctrl-C stops.")
    var shown: [Exporter.Outcome] = []
    while !Interrupt.isRequested {
        _ = job.log?.take()
        let (start, round) = (Clock.now, Console(isQuiet: arguments.has(.quiet), printsJSON: console.printsJSON))
        var notes: [String] = []
        do {
            deck = try job.deck(after: deck)
            let plan = try job.safePlan(of: deck, to: destination)
            var export = Export(plan, console: round)
            try export.run(
                Exporter(plan, to: destination, engine: job.engine(), options: job.options, isIncremental: true),
                keepsOutcomes: true)
            if deck.hasBrokenFile, export.outcomes.count < shown.count {
                // A half-typed template: the last good cards stay on the page, under the message.
                notes = export.outcomes.flatMap(\.summary.diagnostics).map(\.description)
            } else {
                shown = export.outcomes
            }
            round.inform(export.summary(in: folder, since: start))
            try export.finish()
        } catch let stop as Stop {
            if stop.status == .interrupted { break }
            throw stop
        } catch {
            round.endRun(problems: Diagnostic.all(in: error))
            notes = Diagnostic.all(in: error).map(\.description)
        }
        do { try Pages.writeGallery(shown, notes: notes, in: folder, isLive: true) } catch {
            round.report([Diagnostic(error)])
        }
        waitForChange(in: job.log?.take() ?? [:], output: folder)
    }
    return .done
}

private func waitForChange(in files: [String: FileStamp?], output: String) {
    // Writing the pictures changes the output folder, which may be an input as well.
    let own = files.keys.filter { files[$0]??.isFolder == true && FilePath.resolved($0) == FilePath.resolved(output) }
    let names = own.map { try? Files.list($0) }
    let others = files.filter { !own.contains($0.key) }
    while !Interrupt.isRequested, others.allSatisfy({ FileStamp($0.key) == $0.value }),
        own.map({ try? Files.list($0) }) == names
    { usleep(50_000) }
    // An editor may be between truncating and writing.
    usleep(15_000)
}
