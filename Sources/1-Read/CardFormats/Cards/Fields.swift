import CardModel
import Support
import TextFormats

/// Collects the problems of one card as it is read.
final class Reading {
    let origin: Origin
    var diagnostics: [Diagnostic] = []

    init(_ origin: Origin) { self.origin = origin }

    func report(_ severity: Diagnostic.Severity, _ message: String, hint: String?, at node: JSON) {
        diagnostics.append(
            origin.diagnostic(severity, message, hint: hint, at: node.position, isFromData: node.isFromData))
    }
}

/// An object's members, matched with the keys it may have. A bad value is reported and read as absent.
struct Fields {
    let reading: Reading
    /// Such as `elements[2]`; empty for the card.
    let label: String
    private(set) var unknown: [JSON.Member] = []
    private let node: JSON
    private let keys: Keys
    private var values: [JSON?]

    init(_ node: JSON, keys: Keys, label: String, reading: Reading) throws {
        guard let members = node.members else {
            throw node.mismatch("an object", "write it as {\"\(keys.names[0])\": …}")
        }
        (self.node, self.keys, self.label, self.reading) = (node, keys, label, reading)
        values = Array(repeating: nil, count: keys.names.count)
        for member in members {
            func warn(_ problem: String, _ hint: String) {
                let place = JSON(.null, at: member.position)
                reading.report(
                    .warning, "\(problem) \(member.key.quoted) in \(label.isEmpty ? "the card" : label)", hint: hint,
                    at: place)
            }
            if let number = keys.number(of: member.key) {
                if values[number] != nil { warn("repeated key", "the last one counts, so remove the other") }
                values[number] = member.value
            } else {
                unknown.append(member)
                let belongsInside = keys.names.contains("transform") && Keys.transform.number(of: member.key) != nil
                let usual = [
                    "font": "textFont", "color": "textColor", "align": "alignment", "background": "backgroundColor",
                    "fill": "color",
                ]
                let near = usual[member.key].flatMap { keys.names.contains($0) ? $0 : nil } ?? member.key
                warn("unknown key", belongsInside ? "put it inside \"transform\"" : near.suggestion(from: keys.names))
            }
        }
    }

    /// Null and an empty cell of data count as absent.
    subscript(key: String) -> JSON? {
        guard let value = keys.number(of: key).flatMap({ values[$0] }), !value.isNull else { return nil }
        return value.isFromData && value.string?.trimmed.isEmpty == true ? nil : value
    }

    func path(to key: String) -> String { label.isEmpty ? key : "\(label).\(key)" }

    func read<Value>(_ key: String, _ convert: (JSON) throws -> Value) -> Value? {
        guard var value = self[key] else { return nil }
        do { return try convert(value) } catch {
            let failure = Failure(error)
            value.isFromData = value.isFromData || value.items?.contains(where: \.isFromData) == true
            reading.report(.error, "\(path(to: key)): \(failure.cause)", hint: failure.hint, at: value)
            return nil
        }
    }

    func object(_ key: String, keys: Keys) -> Fields? {
        read(key) { try Fields($0, keys: keys, label: path(to: key), reading: reading) }
    }

    /// Where the object came from, keeping its unknown members and those under `kept`.
    func origin(keeping kept: [String] = []) -> Origin {
        var origin = reading.origin
        (origin.node, origin.label) = (node, label)
        origin.otherKeys = kept.compactMap { key in self[key].map { JSON.Member(key, $0) } } + unknown
        return origin
    }

    func paint(_ key: String) -> Paint? {
        guard self[key]?.members != nil, let fields = object(key, keys: .gradient) else {
            return read(key) { .color(try $0.color()) }
        }
        let kinds = ["linear", "radial"].filter { fields[$0] != nil }
        guard kinds.count == 1 else {
            return read(key) { _ in
                throw Failure(
                    "a gradient needs either \"linear\" or \"radial\"", hint: "write {\"linear\": [\"red\", \"blue\"]}")
            }
        }
        let colors = fields.read(kinds[0]) { list in
            guard let items = list.items, items.count >= 2 else {
                throw list.mismatch("two or more colours", "write [\"red\", \"blue\"]")
            }
            return try items.map { try $0.color() }
        }
        guard let colors else { return nil }
        let stops = fields.read("stops") { list in
            guard let stops = try list.items?.map({ try $0.fraction() }), stops.count == colors.count,
                stops == stops.sorted()
            else {
                throw Failure("expected \(colors.count) rising numbers in 0...1", hint: "give one stop for each colour")
            }
            return stops
        }
        return kinds[0] == "radial"
            ? .radial(colors, stops: stops)
            : .linear(colors, angle: fields.read("angle") { try $0.angle() } ?? 180, stops: stops)
    }

    func transform() -> Transform {
        guard let fields = object("transform", keys: .transform) else { return Transform() }
        var transform = Transform(
            offset: fields.read("offset") { try $0.pair() } ?? [0, 0],
            size: fields.read("size") { try $0.pair(isSize: true) },
            rotation: fields.read("rotation") { try $0.angle() } ?? 0)
        transform.position = fields.read("position") { value in
            guard fields["offset"] == nil else {
                throw Failure("there is an offset too", hint: "keep one of position and offset")
            }
            return try value.pair()
        }
        return transform
    }

    /// Reads each member of a list of elements; nulls are passed over.
    func elements(_ key: String, _ convert: (JSON, String) throws -> Element) -> [Element] {
        let items = read(key) { list in
            guard let items = list.items else { throw list.mismatch("a list", "put the elements between [ and ]") }
            guard items.count <= Limit.elements else { throw Limit.tooManyElements }
            return items
        }
        return (items ?? []).enumerated().compactMap { index, item in
            guard !item.isNull else { return nil }
            let label = "\(path(to: key))[\(index)]"
            do { return try convert(item, label) } catch {
                reading.report(.error, "\(label): \(Failure(error).cause)", hint: Failure(error).hint, at: item)
                return nil
            }
        }
    }
}
