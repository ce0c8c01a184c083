import Support

/// The words of a command line, sorted into operands and options.
struct Arguments {
    let command: Command
    private(set) var operands: [String] = []
    private var values: [Option: [String]] = [:]

    init(_ words: [String]) throws {
        let name = words.first ?? ""
        guard let command = Command.all.first(where: { $0.name == name }) else {
            let hint =
                FileStamp(name) == nil
                ? name.suggestion(from: Command.all.map(\.name)) : "did you mean `cardpress render \(name)`?"
            throw Failure("unknown command \(name.quoted)", hint: hint)
        }
        self.command = command
        var rest = words.dropFirst()
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            }
            guard word.hasPrefix("-"), word != "-" else {
                operands.append(word)
                continue
            }
            let isLong = word.hasPrefix("--")
            let flag = String(isLong ? word.prefix { $0 != "=" } : word.prefix(2))
            let attached = word == flag ? nil : String(word.dropFirst(flag.count + (isLong ? 1 : 0)))
            guard let option = command.options.first(where: { $0.flag == flag || $0.letter.map { "-\($0)" } == flag })
            else {
                let near = flag.nearest(in: isLong ? command.options.map(\.flag) : [])
                throw Failure(
                    "\(name) has no option \(flag)",
                    hint: near.map { "did you mean \($0)?" } ?? "see `cardpress \(name) --help`")
            }
            guard option.repeats || option.about.value == nil || values[option] == nil else {
                throw Failure("\(flag) is given twice", hint: "keep one")
            }
            guard let placeholder = option.about.value else {
                guard attached == nil else { throw Failure("\(flag) takes no value", hint: "give it alone") }
                values[option] = []
                continue
            }
            guard let value = attached ?? (rest.first?.hasPrefix("--") == false ? rest.popFirst() : nil), !value.isEmpty
            else {
                throw Failure("\(flag) needs a value", hint: "write \(flag) \(placeholder)")
            }
            values[option, default: []].append(value)
        }
    }

    func has(_ option: Option) -> Bool { values[option] != nil }
    func all(_ option: Option) -> [String] { values[option] ?? [] }
    subscript(option: Option) -> String? { values[option]?.last }

    func required(_ option: Option) throws -> String {
        guard let value = self[option] else {
            throw Failure("\(command.name) needs \(option.flag)", hint: "as in `cardpress \(command.examples[0])`")
        }
        return value
    }

    /// Refuses options that would have no effect.
    func forbid(_ options: [Option], _ reason: String) throws {
        if let option = options.first(where: has) { throw Failure("\(option.flag) \(reason)", hint: "leave it out") }
    }

    /// `hint` says what would be right.
    func values<Value>(_ option: Option, _ hint: String, _ convert: (String) -> Value?) throws -> [Value] {
        try all(option).map { text in
            guard let value = convert(text) else {
                throw Failure("\(option.flag) cannot be \(text.quoted)", hint: hint)
            }
            return value
        }
    }

    func value<Value>(_ option: Option, _ hint: String, _ convert: (String) -> Value?) throws -> Value? {
        try values(option, hint, convert).last
    }

    func number(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
        try value(option, "give a whole number from \(range.lowerBound) to \(range.upperBound)") {
            Int($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    func choice(_ option: Option) throws -> String? {
        try value(option, "use one of: " + option.choices.joined(separator: ", ")) { text in
            option.choices.first { $0 == text.lowercased() || ($0 == "jpeg" && text.lowercased() == "jpg") }
        }
    }
}
