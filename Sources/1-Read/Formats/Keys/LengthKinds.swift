import CardPressModel
import CardPressSupport
import CardPressTextFormats

// Lengths, and the values that are made of them. A part of one that is an empty cell takes its default.

extension ValueKind<Length> {
    /// It is not negative.
    static let length = ValueKind(.length, read: { try $0.asSize() }, write: { $0.json })
}

extension ValueKind<Pair> {
    private static let boxForm = ValueForm.oneOf([.pair(.oneOf([.length, autoForm])), autoForm])
    private static let autoForm = ValueForm.names([Length.autoName])

    static let point = ValueKind(
        .pair(.length), read: { try $0.asPair(empty: [0, 0]) { try $0.asLength() } }, write: { $0.json })

    /// The least or the greatest size of a box, whose sides may be `auto`.
    static let sizeLimit = ValueKind(boxForm, read: { try $0.asBoxSize(empty: .auto) }, write: { $0.json })

    static let boxSize = ValueKind(
        form: boxForm,
        read: { try $0.asBoxSize(empty: $1.isInStack == true ? .auto : .percent(100)) },
        write: { size, _ in size.json })

    /// The size of a box, or one length for the width.
    static let tileSize = ValueKind(.oneOf([boxForm, .length])) { json in
        let isWidth = json.text != nil && !json.isWord(Length.autoName)
        let size = isWidth ? Pair(try json.asSize(), .auto) : try json.asBoxSize(empty: .auto)
        guard [size.x, size.y].allSatisfy({ $0.isAuto || $0.value > 0 }) else {
            throw Failure(.invalidValue, "a side of the tile is 0", hint: #"make it larger, or write "auto""#)
        }
        return size
    } write: {
        $0.json
    }
}

extension ValueKind<SIMD2<Double>> {
    /// A point of a box, in fractions of its width and height.
    static let fractions = ValueKind(.pair(.number(0...1))) { json in
        let sides = try json.sides { try $0.asFactor(in: 0...1) }
        return SIMD2(sides.x ?? 0.5, sides.y ?? 0.5)
    } write: {
        JSON([JSON($0.x), JSON($0.y)])
    }
}

extension ValueKind<CardSize> {
    /// A preset's name, two lengths such as `63x88mm`, or a pair.
    static let cardSize = ValueKind(.oneOf([.names(CardSize.presetNames), .pair(.length), .pattern("[0-9].*[x×]")])) {
        json in
        if let name = json.string { return try CardSize(parsing: name) }
        let pair = try json.asPair(empty: [CardSize.standard.width, CardSize.standard.height]) { try $0.asSize() }
        return CardSize(width: pair.x, height: pair.y)
    } write: { size in
        size.presetName.map(JSON.init) ?? Pair(size.width, size.height).json
    }
}

extension ValueKind<CornerRadii> {
    /// One length, or four.
    static let radii = ValueKind(.oneOf([.length, .list(.length, count: 4...4)])) { json in
        guard let items = json.items else { return CornerRadii(try json.asSize()) }
        guard items.count == 4 else {
            throw json.mismatch("one length or four", "list the corners clockwise from the top left")
        }
        let radii = try items.map { $0.isEmptyCell ? 0 : try $0.asSize() }
        return CornerRadii(topLeft: radii[0], topRight: radii[1], bottomRight: radii[2], bottomLeft: radii[3])
    } write: { radii in
        radii == CornerRadii(radii.topLeft) ? radii.topLeft.json : JSON(radii.clockwise.map(\.json))
    }
}

final class SideKeys: KeyTable {
    static let shared = SideKeys()

    let top = Key<Length>("top", .length, default: 0, "above the content")
    let right = Key<Length>("right", .length, default: 0, "to the right of the content")
    let bottom = Key<Length>("bottom", .length, default: 0, "below the content")
    let left = Key<Length>("left", .length, default: 0, "to the left of the content")
}

extension ValueKind<Padding> {
    /// One length, a pair, or an object with a length for each side. It is written in the shortest of these.
    static let padding: ValueKind = ValueKind(form: .oneOf([.length, .pair(.length), .object { .sides }])) {
        json, reader in
        if json.text != nil { return Padding(try json.asSize()) }
        if json.pair != nil {
            let pair = try json.asPair(empty: [0, 0]) { try $0.asSize() }
            return Padding(x: pair.x, y: pair.y)
        }
        guard json.members != nil else {
            throw json.mismatch(
                "a padding", #"write a length, [x, y] or {"top": a, "right": b, "bottom": c, "left": d}"#)
        }
        let keys = SideKeys.shared
        return try reader.wholeObject(json, keys: .sides).map { sides in
            Padding(top: sides[keys.top], right: sides[keys.right], bottom: sides[keys.bottom], left: sides[keys.left])
        }
    } write: { padding, _ in
        if padding == Padding(padding.top) { return padding.top.json }
        if padding == Padding(x: padding.left, y: padding.top) { return Pair(padding.left, padding.top).json }
        let sides = zip(KeySet.sides.all, [padding.top, padding.right, padding.bottom, padding.left])
        return JSON(.object(sides.filter { $1 != 0 }.map { JSON.Member($0.name, $1.json) }))
    }
}

extension JSON {
    fileprivate func asLength() throws -> Length {
        guard let text else { throw mismatch("a length", #"write pixels, or a text such as "3mm""#) }
        return try Length(parsing: text)
    }

    fileprivate func asSize() throws -> Length {
        let length = try asLength()
        guard length.value >= 0 else {
            throw Failure(.invalidValue, "\(try asText()) is negative", hint: "use 0 or more")
        }
        return length
    }

    fileprivate func asPair(empty: Pair, of side: (JSON) throws -> Length) throws -> Pair {
        let sides = try sides(side)
        return Pair(sides.x ?? empty.x, sides.y ?? empty.y)
    }

    fileprivate func asBoxSize(empty: Length) throws -> Pair {
        if isWord(Length.autoName) { return [.auto, .auto] }
        return try asPair(empty: [empty, empty]) { $0.isWord(Length.autoName) ? .auto : try $0.asSize() }
    }

    /// Each is nil if it is an empty cell.
    fileprivate func sides<Value>(_ convert: (JSON) throws -> Value) throws -> (x: Value?, y: Value?) {
        guard let (x, y) = pair else {
            throw mismatch("a pair", #"write [a, b], {"x": a, "y": b} or {"width": a, "height": b}"#)
        }
        return (x.isEmptyCell ? nil : try convert(x), y.isEmptyCell ? nil : try convert(y))
    }
}

extension Pair {
    fileprivate var json: JSON { JSON([x.json, y.json]) }
}

extension Length {
    static let autoName = "auto"

    fileprivate var json: JSON {
        if isAuto { return JSON(Self.autoName) }
        return unit == .pixels ? JSON(value) : JSON(value.plain + unit.rawValue)
    }

    /// Reads a length as card JSON writes it, such as `12`, `3mm`, `50%` or `auto`. It throws `CardError`.
    public init(text: String) throws {
        self = try CardError.wrapping { JSON(text).isWord(Self.autoName) ? .auto : try Length(parsing: text) }
    }

    /// Reads a number with an optional unit.
    package init(parsing text: String) throws {
        if text.utf8.last?.isASCIIDigit == true, let pixels = Double(decimal: text) {
            self.init(pixels, .pixels)
            return
        }
        let lower = text.trimmed.lowercased()
        let unit = Unit.allCases.first { lower.hasSuffix($0.rawValue) }
        guard let value = Double(decimal: lower.dropLast(unit?.rawValue.count ?? 0).trimmed) else {
            let hint =
                lower.contains(",")
                ? "write decimals with a point and no thousands separator"
                : "write pixels, or a number with mm, cm, in, pt or %"
            throw Failure(.invalidValue, "\(text.quoted) is not a length", hint: hint)
        }
        self.init(value, unit ?? .pixels)
    }
}

extension CardSize {
    fileprivate static let presetNames = presets.compactMap(\.presetName)

    /// Reads a size as card JSON writes it, such as `poker` or `63x88mm`. It throws `CardError`.
    public init(text: String) throws {
        self = try CardError.wrapping { try CardSize(parsing: text) }
    }

    package init(parsing text: String) throws {
        let folded = text.folded
        guard let size = Self.presets.first(where: { $0.presetName == folded }) ?? CardSize(twoLengths: text) else {
            var hint = text.suggestion(from: Self.presetNames)
            if text.nearest(in: Self.presetNames) == nil { hint += #", or a width and a height such as "3.5x2.5in""# }
            throw Failure(.invalidValue, "\(text.quoted) is not a card size", hint: hint)
        }
        self = size
    }

    /// A width with no unit takes the height's.
    private init?(twoLengths text: String) {
        let letters = Array(text.lowercased())
        let cross = letters.indices.dropFirst().first { index in
            let isEndOfPx = letters[index - 1] == "p"
            return (letters[index] == "x" || letters[index] == "×") && !isEndOfPx
        }
        guard let cross,
            let width = try? Length(parsing: String(letters[..<cross])),
            let height = try? Length(parsing: String(letters[(cross + 1)...]))
        else { return nil }

        let widthHasUnit = letters[cross - 1].isLetter
        self.init(width: widthHasUnit ? width : Length(width.value, height.unit), height: height)
    }
}
