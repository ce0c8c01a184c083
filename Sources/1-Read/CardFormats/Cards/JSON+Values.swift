import CardModel
import Support
import TextFormats

/// The plain values of the card format. Numbers may be in quotes, since data arrives as text.
extension JSON {
    package func words() throws -> String {
        guard let text else { throw mismatch("text", "put it in double quotes") }
        return text
    }

    /// A list of texts, or one text.
    func wordList() throws -> [String] { try (items ?? [self]).map { try $0.words().trimmed }.filter { !$0.isEmpty } }

    func number(in range: ClosedRange<Double> = -1e300...1e300) throws -> Double {
        guard let value = text.flatMap({ Double(decimal: $0.trimmed) }) else {
            throw mismatch("a number", "write digits, with a point for decimals and no thousands separator")
        }
        guard range.contains(value) else {
            throw Failure(
                "\(value.plain) is out of range",
                hint: "use a number from \(range.lowerBound.plain) to \(range.upperBound.plain)")
        }
        return value
    }

    package func whole(in range: ClosedRange<Double>) throws -> Int {
        let value = try number(in: range)
        guard value == value.rounded() else { throw mismatch("a whole number", "leave out the decimals") }
        return Int(value)
    }

    /// A number in 0...1, or a percentage.
    func fraction() throws -> Double {
        guard let text = string?.trimmed, text.last == "%" else { return try number(in: 0...1) }
        return try JSON(String(text.dropLast())).number(in: 0...100) / 100
    }

    package func flag() throws -> Bool {
        switch text?.trimmed.lowercased() {
        case "true", "yes", "1": true
        case "false", "no", "0": false
        default: throw mismatch("true or false", "write one of the two")
        }
    }

    /// What `if` asks: anything but nothing and `false`.
    package var isTrue: Bool {
        guard let text = text?.trimmed else { return items.map { !$0.isEmpty } ?? !isNull }
        return !text.isEmpty && text.lowercased() != "false"
    }

    func length(isSize: Bool = false) throws -> Length {
        guard let text else { throw mismatch("a length", "write pixels, or a text such as \"3mm\"") }
        let length = try Length(parsing: text)
        guard length.value >= 0 || !isSize else { throw Failure("\(text) is negative", hint: "use 0 or more") }
        return length
    }

    func both() throws -> (JSON, JSON) {
        if let items, items.count == 2 { return (items[0], items[1]) }
        for (first, second) in [("x", "y"), ("width", "height")] where members?.count == 2 {
            if let first = self[first], let second = self[second] { return (first, second) }
        }
        throw mismatch("a pair", "write [a, b], {\"x\": a, \"y\": b} or {\"width\": a, \"height\": b}")
    }

    func pair(isSize: Bool = false) throws -> Pair {
        let (first, second) = try both()
        return Pair(try first.length(isSize: isSize), try second.length(isSize: isSize))
    }

    func angle() throws -> Double { try (members?.count == 1 ? self["degrees"] ?? self : self).number() }

    /// Parts a little outside 0...1 are extended sRGB, and are kept; the Cards app's may lie anywhere.
    func color(isExtended: Bool = false) throws -> Color {
        if let string { return try Color(css: string) }
        guard let items, (3...4).contains(items.count) else {
            throw mismatch("a colour", "write \"#ff8000\", a CSS name or [r, g, b, a] in 0...1")
        }
        let parts = try items.map { try $0.number() }
        guard isExtended || parts.allSatisfy({ $0 < 2 }) else {
            let hex = parts.prefix(3).map { String(Int($0, within: 0...255), radix: 16).padded(to: 2) }.joined()
            let scaled = parts.map { ($0 < 2 && parts.count == 4 && $0 == parts[3] ? $0 : $0 / 255).short(3) }
            throw Failure(
                "the parts of a colour run from 0 to 1",
                hint:
                    "write \"#\(hex)\", \"rgb(\(parts.prefix(3).map(\.plain).joined(separator: ", ")))\" or [\(scaled.joined(separator: ", "))]"
            )
        }
        return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts.count == 4 ? parts[3] : 1)
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>() throws -> Choice {
        let name = try words().trimmed
        guard let choice = Choice(rawValue: name) ?? Choice.allCases.first(where: { $0.rawValue.folded == name.folded })
        else {
            throw Failure("unknown name \(name.quoted)", hint: name.suggestion(from: Choice.allCases.map(\.rawValue)))
        }
        return choice
    }

    /// A frame's name, or the Cards app's number for it.
    func frame() throws -> Frame {
        text.flatMap { Double(decimal: $0) } == nil ? try choice() : Frame.allCases[try whole(in: 0...10)]
    }

    func imageSource() throws -> ImageSource {
        let text = try words().trimmed
        guard text.hasPrefix("data:"), let comma = text.firstIndex(of: ",") else { return .file(text) }
        guard text[..<comma].hasSuffix(";base64"), let bytes = Base64.decode(text[comma...].dropFirst()) else {
            throw Failure("the data: address is not base64", hint: "save the image as a file and name that")
        }
        return .bytes(bytes)
    }
}
