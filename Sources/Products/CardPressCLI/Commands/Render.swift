import Batch
import CardModel
import Pages
import Support

/// What the end of an output's name says it is; nil for a folder.
func fileFormat(of output: String) throws -> String? {
    let suffix = FilePath.suffix(of: output)
    guard !["webp", "gif", "avif", "heic", "svg", "tif", "tiff", "bmp"].contains(suffix) else {
        throw Failure(
            "cardpress does not write .\(suffix) files", hint: "use .png or .jpg, or end a folder's name with /")
    }
    return ["png": "png", "jpg": "jpeg", "jpeg": "jpeg", "pdf": "pdf"][suffix]
}

func render(_ arguments: Arguments, _ console: Console) throws -> Status {
    var job = try Job(arguments)
    let (output, start) = (arguments[.output] ?? ".", Clock.now)
    let (named, asked) = (try fileFormat(of: output), try arguments.choice(.format))
    guard named != "pdf" else { throw Failure("render writes images", hint: "use `cardpress sheet` for a PDF") }
    guard named == nil || asked == nil || named == asked else {
        throw Failure("--format does not match the name \(output)", hint: "leave it out")
    }
    let (isJPEG, isFile) = (named ?? asked == "jpeg", named != nil || output == "-")
    try isJPEG
        ? arguments.forbid([.compression], "is for PNG files") : arguments.forbid([.quality], "is for JPEG files")
    if isFile { try arguments.forbid([.gallery], "needs a folder as output") }
    if output == "-" { try arguments.forbid([.json, .incremental], "cannot go with -o -") }
    if arguments.has(.shard) { try arguments.forbid([.gallery], "needs the whole deck, not a shard") }
    guard output != "-" || isatty(1) == 0 else {
        throw Failure("standard output is a terminal", hint: "send the picture to a file or a pipe")
    }
    job.options.surface = isJPEG ? .paper : .screen

    let destination = isFile ? Destination.file(output) : .folder(output, suffix: isJPEG ? "jpg" : "png")
    let (quality, plan) = (try arguments.number(.quality, in: 1...100) ?? 90, try job.safePlan(to: destination))
    guard !isFile || plan.pictureCount <= 1 else {
        throw Failure(
            "there are \(plan.pictureCount.grouped) pictures for the one file \(output)",
            hint: "give -o a folder, or choose one with --only and --side")
    }
    let exporter = try Exporter(
        plan, to: destination, format: isJPEG ? .jpeg(quality: quality) : .png, engine: job.engine(),
        options: job.options,
        isIncremental: arguments.has(.incremental))
    Interrupt.listen()
    var export = Export(plan, console: console)
    try export.run(exporter, keepsOutcomes: arguments.has(.gallery))
    if arguments.has(.gallery) {
        try Stop.onError { try Pages.writeGallery(export.outcomes, notes: [], in: output, isLive: false) }
    }
    if isFile, export.written + export.unchanged == 0, export.tally.failed == 0, !arguments.has(.shard) {
        throw Stop(
            status: .failed,
            problems: [Diagnostic(.error, "there is no picture to write to \(output)", hint: "check --side and --only")]
        )
    }
    console.inform(export.summary(in: output == "-" ? "standard output" : output, since: start))
    try export.finish()
    return export.tally.status
}
