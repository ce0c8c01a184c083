import CardPressGeometry
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The plain values of the card format. Numbers may be in quotes, since data arrives as text.
/// Each throws a `Failure` that says what was expected.
extension JSON {
    package func asText() throws -> String {
        guard let text else { throw mismatch("text", "put it in double quotes") }
        return text
    }

    /// A list of texts, or one text.
    package func asTextList() throws -> [String] {
        try (items ?? [self]).map { try $0.asText().trimmed }.filter { !$0.isEmpty }
    }

    func asNumber(in range: ClosedRange<Double> = -1e300...1e300) throws -> Double {
        guard let text, let value = Double(decimal: text.trimmed) else {
            throw mismatch("a number", "write digits, with a point for decimals and no thousands separator")
        }
        guard range.contains(value) else {
            throw Failure(
                .invalidValue, "\(value.plain) is out of range",
                hint: "use a number from \(range.lowerBound.plain) to \(range.upperBound.plain)")
        }
        return value
    }

    /// `range` lies within that of `Int`.
    package func asWholeNumber(in range: ClosedRange<Double>) throws -> Int {
        let value = try asNumber(in: range)
        guard value == value.rounded() else { throw mismatch("a whole number", "leave out the decimals") }
        return Int(value)
    }

    /// A number in 0...1, or a percentage.
    func asFraction() throws -> Double {
        try asFactor(in: 0...1)
    }

    /// A number, or a percentage of 1.
    func asFactor(in range: ClosedRange<Double>) throws -> Double {
        guard let text = string?.trimmed, text.last == "%" else { return try asNumber(in: range) }
        return try JSON(String(text.dropLast())).asNumber(in: range.lowerBound * 100...range.upperBound * 100) / 100
    }

    package func asFlag() throws -> Bool {
        if let flag = text?.truthValue { return flag }
        return switch text?.trimmed.lowercased() {
        case "yes", "1": true
        case "no", "0": false
        default: throw mismatch("true or false", "write one of the two")
        }
    }

    /// What `if` asks: anything but nothing and `false`.
    package var isTrue: Bool {
        if let text = text?.trimmed { return !text.isEmpty && text.truthValue != false }
        if let items { return !items.isEmpty }
        return !isNull
    }

    func asLength() throws -> Length {
        guard let text else { throw mismatch("a length", #"write pixels, or a text such as "3mm""#) }
        return try Length(parsing: text)
    }

    /// A length that is not negative.
    func asSize() throws -> Length {
        let length = try asLength()
        guard length.value >= 0 else {
            throw Failure(.invalidValue, "\(try asText()) is negative", hint: "use 0 or more")
        }
        return length
    }

    /// One such length, or a list. An empty cell in it is passed over.
    func asSizeList() throws -> [Length] {
        try (items ?? [self]).filter { !$0.isEmptyCell }.map { try $0.asSize() }
    }

    /// One length, or four. A corner that is an empty cell is square.
    func asCornerRadii() throws -> CornerRadii {
        guard let items else { return CornerRadii(try asSize()) }
        guard items.count == 4 else {
            throw mismatch("one length or four", "list the corners clockwise from the top left")
        }
        let radii = try items.map { $0.isEmptyCell ? 0 : try $0.asSize() }
        return CornerRadii(topLeft: radii[0], topRight: radii[1], bottomRight: radii[2], bottomLeft: radii[3])
    }

    func asVectorPath() throws -> VectorPath {
        let data = try asText()
        _ = try PathData(parsing: data)
        return VectorPath(data)
    }

    /// A side that is an empty cell is 0.
    func asPair() throws -> Pair {
        let sides = try sides { try $0.asLength() }
        return Pair(sides.x ?? 0, sides.y ?? 0)
    }

    /// A side that is an empty cell is that of `standard`.
    func asSizePair(standard: Pair) throws -> Pair {
        let sides = try sides { try $0.asSize() }
        return Pair(sides.x ?? standard.x, sides.y ?? standard.y)
    }

    /// The size of a box, whose sides may be `auto`. A side that is an empty cell is `standard`.
    func asBoxSize(standard: Length) throws -> Pair {
        if isAuto { return [.auto, .auto] }
        let sides = try sides { $0.isAuto ? Length.auto : try $0.asSize() }
        return Pair(sides.x ?? standard, sides.y ?? standard)
    }

    /// The size of a box, or one length for the width.
    func asTileSize() throws -> Pair {
        let size = text == nil || isAuto ? try asBoxSize(standard: .auto) : Pair(try asSize(), .auto)
        guard [size.x, size.y].allSatisfy({ $0.isAuto || $0.value > 0 }) else {
            throw Failure(.invalidValue, "a side of the tile is 0", hint: #"make it larger, or write "auto""#)
        }
        return size
    }

    /// A side that is an empty cell is the middle.
    func asFractionPair() throws -> SIMD2<Double> {
        let sides = try sides { try $0.asFraction() }
        return SIMD2(sides.x ?? 0.5, sides.y ?? 0.5)
    }

    /// Degrees, as a number or as the Cards app writes them: `{"degrees": 45}`.
    func asAngle() throws -> Double {
        try (degrees ?? self).asNumber()
    }

    /// One of an enum's raw values, letter case and separators aside.
    func asChoice<Choice: CaseIterable & RawRepresentable<String>>() throws -> Choice {
        let name = try asText().trimmed
        if let exact = Choice(rawValue: name) { return exact }
        if let folded = Choice.allCases.first(where: { $0.rawValue.folded == name.folded }) { return folded }
        throw Failure(
            .invalidValue, "unknown name \(name.quoted)", hint: name.suggestion(from: Choice.allCases.map(\.rawValue)))
    }

    /// A frame's name, or the Cards app's number for it.
    func asFrame() throws -> Frame {
        guard let text, Double(decimal: text) != nil else { return try asChoice() }
        return AppFormat.frames[try asWholeNumber(in: 0...Double(AppFormat.frames.count - 1))]
    }

    /// A path, which starts from `folder`, or a `data:` address.
    func asImageSource(in folder: String) throws -> ImageSource {
        let text = try asText().trimmed
        guard text.hasPrefix("data:"), text.utf8.contains(.comma) else {
            // What can name no file is left as it is, to be refused for what it is.
            return .file(
                folder == Origin.noFolder || text.isEmpty || text.contains("://") ? text : FilePath.join(folder, text))
        }
        // Only SVG is text, and can do without Base64.
        let header = text.prefix { $0 != "," }
        guard header.hasSuffix(";base64") || header.contains("svg"), let bytes = DataAddress.content(of: text) else {
            throw Failure(
                .invalidValue, "the data: address is not base64", hint: "save the image as a file and name that")
        }
        return .bytes(bytes)
    }

    /// Whether a template filled it in with nothing, or it is a pair or an angle of such values alone.
    package var isEmptyCell: Bool {
        if let string { return provenance != .file && string.trimmed.isEmpty }
        if let (x, y) = pair { return x.isEmptyCell && y.isEmptyCell }
        return degrees?.isEmptyCell == true
    }

    var isAuto: Bool { string?.trimmed.equalsIgnoringCase(Length.autoName) == true }

    private var degrees: JSON? { members?.count == 1 ? self["degrees"] : nil }

    var pair: (x: JSON, y: JSON)? {
        if let items, items.count == 2 { return (items[0], items[1]) }
        guard members?.count == 2 else { return nil }
        if let x = self["x"], let y = self["y"] { return (x, y) }
        if let width = self["width"], let height = self["height"] { return (width, height) }
        return nil
    }

    /// Each is nil if it is an empty cell.
    private func sides<Value>(_ convert: (JSON) throws -> Value) throws -> (x: Value?, y: Value?) {
        guard let (x, y) = pair else {
            throw mismatch("a pair", #"write [a, b], {"x": a, "y": b} or {"width": a, "height": b}"#)
        }
        return (x.isEmptyCell ? nil : try convert(x), y.isEmptyCell ? nil : try convert(y))
    }

    /// The members of `with` or `variables`.
    package func asFields() throws -> [Member] {
        guard let members else { throw mismatch("fields with their values", #"write {"name": "value"}"#) }
        return members
    }

    /// The members of `styles`, each of which is an object.
    package func asStyles() throws -> [Member] {
        let hint = #"write {"title": {"fontSize": 48}}"#
        guard let members else { throw mismatch("styles by name", hint) }
        if let odd = members.first(where: { $0.value.members == nil }) {
            throw odd.value.mismatch("the keys of the style \(odd.key.quoted)", hint)
        }
        return members
    }

    /// Whether it has `{{` anywhere in it.
    package var hasPlaceholder: Bool {
        switch value {
        case .string(let text): text.hasPlaceholder
        case .array(let items): items.contains(where: \.hasPlaceholder)
        case .object(let members): members.contains(where: \.value.hasPlaceholder)
        case .null, .bool, .number, .standIn: false
        }
    }
}

extension String {
    /// Whether it has `{{`.
    package var hasPlaceholder: Bool {
        zip(utf8, utf8.dropFirst()).contains { $0 == .openBrace && $1 == .openBrace }
    }
}
