import CardPress

/// The words of a command line, sorted into a subcommand, operands and the settings that its flags make.
struct Arguments {
    /// Every word after this one is an operand.
    static let endOfOptions = "--"
    /// As a path, it is standard input or output.
    static let standardStream = "-"

    let subcommand: Subcommand
    private(set) var operands: [String] = []
    private(set) var settings = Settings()
    /// In the order of the command line. A switch has no text.
    private var given: [(flag: Flag, text: String)] = []

    init(_ words: [String]) throws {
        var rest = words[...]
        subcommand = try Self.subcommand(named: rest.popFirst())
        let flags = subcommand.flags

        while let word = rest.popFirst() {
            if word == Self.endOfOptions {
                operands += rest
                break
            }
            if let flagWord = FlagWord(word) {
                try add(flagWord, among: flags, followedBy: &rest)
            } else {
                operands.append(word)
            }
        }

        try refuseRivals(among: flags)
        for (flag, text) in given {
            guard flag.store(text, &settings), settings.areValid else {
                throw refusal("\(flag.long) cannot be \(Toolkit.quoted(text))", hint: flag.hint(text))
            }
        }
        settings.drawing.optionNames = Flag.optionNames
    }

    /// Those of this process, without the program's name. It throws if one is not UTF-8: mended, it would be the name
    /// of another file.
    static func words() throws -> [String] {
        let words = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
        return try words.dropFirst().compactMap(\.self).map { word in
            if let text = String(validatingCString: word) { return text }
            throw refusal(
                "\(Toolkit.quoted(String(cString: word))) is not UTF-8",
                hint: "a file's name must be UTF-8, so rename it, as `convmv` can")
        }
    }

    private static func subcommand(named name: String?) throws -> Subcommand {
        guard let name else {
            throw refusal("no command given", hint: "try `cardpress render card.json`, or `cardpress --help`")
        }
        if let subcommand = Subcommand(rawValue: name) { return subcommand }

        let hint =
            access(name, F_OK) == 0
            ? "did you mean `cardpress render \(name)`?" : Toolkit.suggestion(for: name, from: Subcommand.names)
        throw refusal("unknown command \(Toolkit.quoted(name))", hint: hint)
    }

    /// Takes the flag's value from `rest`, unless it is attached.
    private mutating func add(_ word: FlagWord, among flags: [Flag], followedBy rest: inout ArraySlice<String>) throws {
        guard let flag = flags.first(where: { word.name == $0.long || word.name == $0.short }) else {
            let likely = word.isLong ? Toolkit.nearest(to: word.name, in: flags.map(\.long)) : nil
            let hint = likely.map { "did you mean \($0)?" } ?? "see `cardpress \(subcommand.name) --help`"
            throw refusal("\(subcommand.name) has no option \(word.name)", hint: hint)
        }
        guard let placeholder = flag.form.placeholder else {
            guard word.attachedValue == nil else { throw refusal("\(word.name) takes no value", hint: "give it alone") }
            return given.append((flag, ""))
        }
        guard flag.isRepeatable || !has(flag) else { throw refusal("\(word.name) is given twice", hint: "keep one") }

        // A value may start with one dash, as a negative length does, but not with two.
        let text = word.attachedValue ?? (rest.first?.hasPrefix("--") == false ? rest.popFirst() : nil)
        guard let text, !text.isEmpty else {
            throw refusal("\(word.name) needs a value", hint: "write \(word.name) \(placeholder)")
        }
        given.append((flag, text))
    }

    private func has(_ flag: Flag) -> Bool { given.contains { $0.flag.name == flag.name } }

    /// Two flags cannot set one option.
    private func refuseRivals(among flags: [Flag]) throws {
        let used = flags.filter(has)
        for (index, flag) in used.enumerated() {
            guard let rival = used[..<index].first(where: { $0.setting == flag.setting }) else { continue }
            throw refusal("\(flag.long) cannot go with \(rival.long)", hint: "leave it out")
        }
    }
}

/// Each of these reads or checks the settings, and throws what the user must be told if they are wrong.
extension Arguments {
    func has(_ setting: PartialKeyPath<Settings>) -> Bool { given.contains { $0.flag.setting == setting } }

    func required(_ setting: Setting<String?>) throws -> String {
        if let text = settings[keyPath: setting] { return text }
        let flag = subcommand.flags.first { $0.setting == setting }
        throw refusal("\(subcommand.name) needs \(flag?.long ?? "more")", hint: subcommand.exampleHint)
    }

    /// Refuses the flags of settings that would have no effect. `reason` goes after the flag, to make a sentence.
    func forbid(_ settings: [PartialKeyPath<Settings>], because reason: String) throws {
        for setting in settings {
            guard let (flag, _) = given.first(where: { $0.flag.setting == setting }) else { continue }
            throw refusal("\(flag.long) \(reason)", hint: "leave it out")
        }
    }

    /// Refuses the flags that cannot be used when standard output takes the file itself.
    func forbidWithStandardOutput(_ others: [PartialKeyPath<Settings>]) throws {
        if settings.output == Self.standardStream { try forbid(others, because: "cannot go with -o -") }
    }

    /// The files that cards are read from, with the data.
    var inputs: [String] { operands + [settings.data].compactMap(\.self) }

    /// The cards that the command line names.
    func deck() throws -> Deck {
        guard !inputs.isEmpty else { throw refusal("no input given", hint: subcommand.exampleHint) }
        guard inputs.count(where: { $0 == Self.standardStream }) <= 1 else {
            throw refusal("standard input is named twice", hint: "put one of them in a file")
        }
        if settings.prunes {
            try forbid(
                [\.deck.only, \.deck.sides, \.deck.shard], because: "cannot go with --prune, which needs the whole deck"
            )
        }

        // A table given as data with no template is flashcards.
        var deck = try operands.isEmpty ? Deck(paths: inputs) : Deck(paths: operands, data: settings.data)
        deck.options = settings.deck
        return deck
    }

    /// It is never freed: the process ends with the run, so freeing its caches would only take time.
    func renderer() throws -> Renderer {
        Unmanaged.passRetained(try Renderer(options: settings.drawing)).takeUnretainedValue()
    }
}

extension Settings {
    fileprivate var areValid: Bool { (try? deck.validate()) != nil && (try? printing.validate()) != nil }
}

/// A word that gives a flag: `--jobs`, `--jobs=4`, `-j` or `-j4`.
private struct FlagWord {
    let isLong: Bool
    /// With its dashes.
    let name: String
    let attachedValue: String?

    /// Nil for an operand.
    init?(_ word: String) {
        guard word.hasPrefix("-"), word != Arguments.standardStream else { return nil }
        isLong = word.hasPrefix("--")
        name = String(isLong ? word.prefix { $0 != "=" } : word.prefix(2))

        let separator = isLong ? "=" : ""
        attachedValue = word == name ? nil : String(word.dropFirst(name.count + separator.count))
    }
}

/// What the end of an output's name says it is.
enum OutputKind: Equatable {
    case standardOutput
    case image(ImageFormat)
    case pdf
    case folder

    /// A name that ends in one of these is surely not meant as a folder's.
    private static let unwrittenSuffixes = ["gif", "avif", "heic", "svg", "tif", "tiff", "bmp"]

    init(of output: String) throws {
        let suffix = Toolkit.suffix(of: output)
        guard !Self.unwrittenSuffixes.contains(suffix) else {
            throw refusal(
                "cardpress does not write .\(suffix) files",
                hint: "use .png, .jpg or .webp, or end a folder's name with /")
        }

        if output == Arguments.standardStream {
            self = .standardOutput
        } else if let format = ImageFormat(rawValue: suffix) {
            self = .image(format)
        } else if suffix == "pdf" {
            self = .pdf
        } else {
            self = .folder
        }
    }
}

/// The error for a command line that cannot be used.
func refusal(_ message: String, hint: String) -> CardError {
    CardError(.invalidOption, message, hint: hint)
}

/// Links are followed.
func isFolder(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
}

/// Whether anything has that name, even a link that leads nowhere.
func isTaken(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0
}
