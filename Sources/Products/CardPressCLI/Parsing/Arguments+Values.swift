import CardPressSupport

/// Each of these reads or checks an option, and throws what the user must be told if it is wrong.
extension Arguments {
    func required(_ option: Option) throws -> String {
        guard let text = self[option] else {
            throw Failure(.invalidOption, "\(subcommand.name) needs \(option.flag)", hint: subcommand.usage.exampleHint)
        }
        return text
    }

    /// Refuses options that would have no effect. `reason` goes after the flag, to make a sentence.
    func forbid(_ options: Option..., because reason: String) throws {
        try forbid(options, because: reason)
    }

    func forbid(_ options: [Option], because reason: String) throws {
        guard let option = options.first(where: has) else { return }
        throw Failure(.invalidOption, "\(option.flag) \(reason)", hint: "leave it out")
    }

    /// Refuses options that cannot be used when standard output takes the file itself.
    func forbid(_ options: Option..., ifStandardOutput output: String) throws {
        guard output == FilePath.standardStream else { return }
        for option in options {
            try forbid(option, because: "cannot go with -o -")
        }
    }

    /// `parse` gives nil for a wrong value, and `hint` says what would be right.
    func values<Value>(of option: Option, hint: String, parse: (String) -> Value?) throws -> [Value] {
        try all(option).map { text in
            guard let value = parse(text) else {
                throw Failure(.invalidOption, "\(option.flag) cannot be \(text.quoted)", hint: hint)
            }
            return value
        }
    }

    /// Nil if the option is not given.
    func value<Value>(of option: Option, hint: String, parse: (String) -> Value?) throws -> Value? {
        try values(of: option, hint: hint, parse: parse).last
    }

    func number(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
        try value(of: option, hint: "give a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
            guard let number = Int(text), range.contains(number) else { return nil }
            return number
        }
    }

    /// The word may be in any letter case.
    func choice<Value: Choice>(_ option: Option, as type: Value.Type) throws -> Value? {
        try value(of: option, hint: "use one of: " + Value.words.joined(separator: ", ")) { text in
            Value(word: text.lowercased())
        }
    }
}
