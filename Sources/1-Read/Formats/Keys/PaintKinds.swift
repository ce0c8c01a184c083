import CardPressColors
import CardPressModel
import CardPressSupport
import CardPressTextFormats

extension ValueKind<Color> {
    static let color = ValueKind(.color, read: { try $0.asColor() }, write: { $0.json })
}

extension ValueKind<Paint> {
    /// A colour, or an object that describes a gradient.
    static let paint: ValueKind = ValueKind(form: .oneOf([.color, .object { .gradient }])) { json, reader in
        guard json.members != nil else { return .color(try json.asColor()) }
        return try reader.wholeObject(json, keys: .gradient).map {
            .gradient(try GradientKeys.shared.gradient(from: $0))
        }
    } write: { paint, _ in
        switch paint {
        case .color(let color): color.json
        case .gradient(let gradient): GradientKeys.shared.json(of: gradient)
        }
    }
}

extension ValueKind {
    /// A pair of a dark and a light `tone`.
    static func duotone<Tone>(of tone: ValueKind<Tone>) -> ValueKind where Value == Duotone<Tone> {
        ValueKind(form: .list(tone.form, count: 2...2)) { json, reader in
            guard let items = json.items, items.count == 2 else {
                throw json.mismatch("a dark and a light colour", #"write ["navy", "gold"]"#)
            }
            let ends = try items.compactMap { try tone.read($0, reader) }
            return ends.count == 2 ? Duotone(dark: ends[0], light: ends[1]) : nil
        } write: { duotone, nested in
            JSON([duotone.dark, duotone.light].map { tone.write($0, nested) })
        }
    }
}

final class GradientKeys: KeyTable {
    static let shared = GradientKeys()

    let linear = Key<[Color]?>("linear", .gradientColors, "the colours along a line")
    let radial = Key<[Color]?>("radial", .gradientColors, "the colours from the centre outwards")
    let angle = Key<Double>("angle", .angle, default: 180, "where the line points: 0 is up, and 90 is to the right")
    let center = Key<SIMD2<Double>>(
        "center", .fractions, default: [0.5, 0.5], "the centre, in fractions of the box",
        .needs("radial", wording: #""radial""#))
    let stops = Key<[Double]?>("stops", .stops, "where each colour is, from 0 to 1; else they are evenly spaced")
    let dither = Key<Bool>("dither", .flag, default: false, "hides the steps between levels with a fine pattern")

    fileprivate func gradient(from values: KeyValues) throws -> Paint.Gradient {
        guard values.has(linear) != values.has(radial), let colors = values[linear] ?? values[radial] else {
            throw Failure(
                .invalidValue, #"a gradient needs either "linear" or "radial""#,
                hint: #"write {"linear": ["red", "blue"]}"#)
        }
        return Paint.Gradient(
            colors, course: values.has(linear) ? .linear(angle: values[angle]) : .radial(center: values[center]),
            stops: values[stops], dithers: values[dither])
    }

    fileprivate func json(of gradient: Paint.Gradient) -> JSON {
        var values = KeyValues(.gradient)
        switch gradient.course {
        case .linear(let degrees):
            values[linear] = gradient.colors
            values[angle] = degrees
        case .radial(let point):
            values[radial] = gradient.colors
            if point != center.defaultValue { values[center] = point }
        }
        values[stops] = gradient.stops
        if gradient.dithers { values[dither] = true }
        return values.json
    }
}

extension ValueKind<[Color]> {
    fileprivate static let gradientColors = ValueKind(.list(.color)) { list in
        guard let items = list.items, items.count >= 2 else {
            throw list.mismatch("two or more colours", #"write ["red", "blue"]"#)
        }
        return try items.map { try $0.asColor() }
    } write: {
        JSON($0.map(\.json))
    }
}

extension ValueKind<[Double]> {
    fileprivate static let stops: ValueKind = ValueKind(form: .list(.number(0...1))) { list, reader in
        let keys = GradientKeys.shared
        guard let count = (reader.values[keys.linear] ?? reader.values[keys.radial])?.count else { return nil }
        let stops = try list.items?.map { try $0.asFactor(in: 0...1) }
        guard let stops, stops.count == count, stops == stops.sorted() else {
            throw Failure(
                .invalidValue, "expected \(count) rising numbers in 0...1", hint: "give one stop for each colour")
        }
        return stops
    } write: { stops, _ in
        JSON(stops.map(JSON.init))
    }
}

extension JSON {
    /// Parts a little above 1 are extended sRGB. From here on, the writer was thinking of 0 to 255.
    static let leastByteValue = 2.0

    /// A CSS colour, or a list of three or four parts in 0...1.
    fileprivate func asColor() throws -> Color {
        let color = try asExtendedColor()
        guard let items, color.parts.contains(where: { $0 >= Self.leastByteValue }) else { return color }
        let parts = Array(color.parts.prefix(items.count))
        throw Failure(.invalidValue, "the parts of a colour run from 0 to 1", hint: Self.hint(forByteValues: parts))
    }

    /// The same with parts of any size, as the Cards app saves them.
    func asExtendedColor() throws -> Color {
        if let string { return try Color(parsing: string) }
        guard let items, (3...4).contains(items.count) else {
            throw mismatch("a colour", ##"write "#ff8000", a CSS name or [r, g, b, a] in 0...1"##)
        }
        let parts = try items.map { try $0.asNumber() }
        return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts.count == 4 ? parts[3] : 1)
    }

    /// Three right ways to write the colour that was meant.
    private static func hint(forByteValues parts: [Double]) -> String {
        let channels = parts.prefix(3)
        let hex = channels.map { Int($0, within: 0...255).hexByte }.joined()
        let rgb = channels.map(\.plain).joined(separator: ", ")

        // As in CSS's rgba(), the alpha may well be in 0...1 already.
        let alpha = parts.dropFirst(3).map { $0 < leastByteValue ? $0 : $0 / 255 }
        let scaled = (channels.map { $0 / 255 } + alpha).map { $0.short(3) }.joined(separator: ", ")
        return "write \"#\(hex)\", \"rgb(\(rgb))\" or [\(scaled)]"
    }
}

extension Color {
    var parts: [Double] { [red, green, blue, alpha] }

    /// Hexadecimal where that is exact.
    fileprivate var json: JSON {
        let bytes = parts.map { Int($0 * 255, within: 0...255) }
        guard bytes.map({ Double($0) / 255 }) == parts else { return JSON(parts.map(JSON.init)) }
        let written = alpha == 1 ? bytes.dropLast() : bytes[...]
        return JSON("#" + written.map(\.hexByte).joined())
    }

    /// Reads a colour as CSS writes it: a name, `#rgb`, `#rrggbbaa`, or a function such as `oklch()`.
    /// It throws `CardError`.
    public init(css text: String) throws {
        self = try CardError.wrapping { try Color(parsing: text) }
    }

    package init(parsing text: String) throws {
        let color = try CSSColor(parsing: text)
        self.init(red: color.red, green: color.green, blue: color.blue, alpha: color.alpha)
    }
}

extension Int {
    /// Two hexadecimal digits.
    fileprivate var hexByte: String { String(self, radix: 16).padded(to: 2) }
}
