import CardPressSupport

/// The words of a command line, sorted into a subcommand, operands and options.
struct Arguments {
    /// Every word after this one is an operand.
    static let endOfOptions = "--"

    let subcommand: Subcommand
    private(set) var operands: [String] = []
    /// A switch that is given has an empty list.
    private var texts: [Option: [String]] = [:]

    init(_ words: [String]) throws {
        var rest = words[...]
        subcommand = try Self.subcommand(named: rest.popFirst())

        while let word = rest.popFirst() {
            if word == Self.endOfOptions {
                operands += rest
                break
            }
            if let flag = FlagWord(word) {
                try add(flag, followedBy: &rest)
            } else {
                operands.append(word)
            }
        }
    }

    /// The value of an option, as it was typed.
    subscript(option: Option) -> String? { texts[option]?.last }

    /// The values of a repeatable option, as they were typed.
    func all(_ option: Option) -> [String] { texts[option] ?? [] }

    func has(_ option: Option) -> Bool { texts[option] != nil }

    private static func subcommand(named name: String?) throws -> Subcommand {
        guard let name else {
            throw Failure(
                .invalidOption, "no command given", hint: "try `cardpress render card.json`, or `cardpress --help`")
        }
        if let subcommand = Subcommand(rawValue: name) { return subcommand }

        let isFile = FileStamp(name) != nil
        let hint = isFile ? "did you mean `cardpress render \(name)`?" : name.suggestion(from: Subcommand.names)
        throw Failure(.invalidOption, "unknown command \(name.quoted)", hint: hint)
    }

    /// Takes the option's value from `rest`, unless it is attached to the flag.
    private mutating func add(_ word: FlagWord, followedBy rest: inout ArraySlice<String>) throws {
        let option = try option(for: word)
        guard let value = option.value else {
            guard word.attachedValue == nil else {
                throw Failure(.invalidOption, "\(word.flag) takes no value", hint: "give it alone")
            }
            texts[option] = []
            return
        }
        guard option.isRepeatable || !has(option) else {
            throw Failure(.invalidOption, "\(word.flag) is given twice", hint: "keep one")
        }

        guard let text = word.attachedValue ?? Self.takeValue(from: &rest), !text.isEmpty else {
            throw Failure(.invalidOption, "\(word.flag) needs a value", hint: "write \(word.flag) \(value.placeholder)")
        }
        texts[option, default: []].append(text)
    }

    /// A value may start with one dash, as a negative length does, but not with two.
    private static func takeValue(from rest: inout ArraySlice<String>) -> String? {
        guard let next = rest.first, !next.hasPrefix("--") else { return nil }
        return rest.popFirst()
    }

    private func option(for word: FlagWord) throws -> Option {
        let options = subcommand.usage.options
        if let option = options.first(where: word.names) { return option }

        var hint = "see `cardpress \(subcommand.name) --help`"
        if word.isLong, let likely = word.flag.nearest(in: options.map(\.flag)) {
            hint = "did you mean \(likely)?"
        }
        throw Failure(.invalidOption, "\(subcommand.name) has no option \(word.flag)", hint: hint)
    }
}

/// A word that gives an option: `--jobs`, `--jobs=4`, `-j` or `-j4`.
private struct FlagWord {
    let isLong: Bool
    /// With its dashes.
    let flag: String
    let attachedValue: String?

    /// Nil for an operand.
    init?(_ word: String) {
        guard word.hasPrefix("-"), word != FilePath.standardStream else { return nil }
        isLong = word.hasPrefix("--")
        flag = String(isLong ? word.prefix { $0 != "=" } : word.prefix(2))

        let separator = isLong ? "=" : ""
        attachedValue = word == flag ? nil : String(word.dropFirst(flag.count + separator.count))
    }

    func names(_ option: Option) -> Bool {
        flag == option.flag || flag == option.shortFlag
    }
}
