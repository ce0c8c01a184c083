import Batch
import CardModel
import Rendering
import Resolve
import Support
import Tables
import TextFormats

/// What the options that all card commands share ask for.
struct Job {
    var options = RenderOptions()
    private(set) var setup = RenderEngine.Setup()
    var selection = Selection()
    let inputs: [String]
    let files: FileSource
    let log: FileLog?
    private var reading = ReadingOptions()

    init(_ arguments: Arguments, recordsFiles: Bool = false) throws {
        // A table given as data with no template is flashcards.
        inputs = arguments.operands.isEmpty ? arguments.all(.data) : arguments.operands
        guard !inputs.isEmpty else {
            throw Failure("no input given", hint: "as in `cardpress \(arguments.command.examples[0])`")
        }
        guard (arguments.operands + arguments.all(.data)).count(where: { $0 == "-" }) <= 1 else {
            throw Failure("standard input is named twice", hint: "put one of them in a file")
        }
        if arguments.has(.scale) { try arguments.forbid([.width], "cannot go with --scale") }
        (setup.fonts, setup.usesSystemFonts, options.language) = (
            arguments.all(.fonts), !arguments.has(.noSystemFonts), arguments[.language]
        )
        (options.isStrict, options.showsGuides) = (arguments.has(.strict), arguments.has(.guides))
        options.bleed = try arguments.value(.bleed, "give a length such as 3mm") {
            (try? Length(parsing: $0)).flatMap { $0.value >= 0 ? $0 : nil }
        }
        let factor = try arguments.value(.scale, "give a number above 0") {
            Double(decimal: $0).flatMap { $0 > 0 ? $0 : nil }
        }
        options.scale =
            try arguments.number(.width, in: 1...Limit.canvasSide).map { .width($0) } ?? .factor(factor ?? 1)
        options.jobs = try arguments.number(.jobs, in: RenderOptions.jobCounts) ?? options.jobs
        setup.root = try arguments.value(.root, "name a folder that exists") {
            FileStamp($0)?.isFolder == true ? $0 : nil
        }
        options.compression = try arguments.choice(.compression) == "small" ? .small : .fast
        log = recordsFiles ? FileLog() : nil
        files = FileSource(root: setup.root, log: log)

        selection.patterns = arguments.all(.only)
        selection.sides = try arguments.choice(.side).flatMap(Side.init).map { [$0] } ?? Side.allCases
        selection.shard = try arguments.value(.shard, "write K/N with K from 1 to N, such as 2/8") { text in
            let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) ?? 0 }
            return parts.count == 2 && parts[0] >= 1 && parts[0] <= parts[1]
                ? Selection.Shard(index: parts[0], count: parts[1]) : nil
        }

        (reading.data, reading.front, reading.back) = (
            arguments.operands.isEmpty ? nil : arguments[.data], arguments[.front], arguments[.back]
        )
        reading.table.hasHeader = !arguments.has(.noHeader)
        reading.table.separator = try arguments.value(
            .separator, "give one character such as ';', or tab", Table.separator)
        reading.table.encoding = try arguments.value(.encoding, "name one such as windows-1252, shift_jis or utf-16") {
            TextFile.knows(encoding: $0) ? $0 : nil
        }
    }

    func engine() throws -> RenderEngine { try RenderEngine(setup, log: log) }

    func deck(after earlier: Deck? = nil) throws -> Deck {
        try Deck(paths: inputs, reading: reading, files: files, earlier: earlier)
    }

    func plan(of deck: Deck? = nil, to destination: Destination?) throws -> Plan {
        Plan(try deck ?? self.deck(), selection: selection, destination: destination, jobs: options.jobs)
    }

    /// The plan, if there is something to do and it is safe to write.
    func safePlan(of deck: Deck? = nil, to destination: Destination?) throws -> Plan {
        let plan = try plan(of: deck, to: destination)
        guard plan.conflicts.isEmpty else { throw CardError(plan.conflicts) }
        guard plan.hasCards else { throw noCards }
        return plan
    }

    var noCards: Failure {
        guard selection.patterns.isEmpty else {
            return Failure(
                "no card matches --only \(selection.patterns.joined(separator: ", "))",
                hint: "`cardpress check --json` lists names and tags")
        }
        return Failure(
            "there are no cards in \(inputs.joined(separator: ", "))",
            hint: "a folder stands for its .json, .jsonl and .rwcard files; name a table itself")
    }
}
