import CardPressGeometry
import CardPressSupport

/// The operators that draw a page or a form, and the resources that they name (7.8). Each follows its operands.
struct ContentStream {
    /// The raw value is the key of their dictionary.
    enum ResourceKind: String, CaseIterable {
        case object = "XObject"
        case state = "ExtGState"
        case pattern = "Pattern"
        case font = "Font"
    }

    private struct Resource: Hashable {
        let kind: ResourceKind
        let value: String
    }

    /// A number is written to a ten-thousandth, and a matrix's factors a hundred times finer.
    private static let usualPlaces = 4
    private static let factorPlaces = 6

    private(set) var bytes: [UInt8] = []
    /// Each one's name has its number in it.
    private var numbers: [Resource: Int] = [:]

    /// The entry for the page or the form.
    var resources: String {
        let ordered = numbers.sorted { $0.value < $1.value }
        let dictionaries = ResourceKind.allCases.map { kind in
            let entries = ordered.filter { $0.key.kind == kind }.map { "/R\($0.value) \($0.key.value)" }
            return entries.isEmpty ? "" : "/\(kind.rawValue)<<\(entries.joined())>>"
        }
        return "/Resources<<\(dictionaries.joined())>>"
    }

    mutating func add(_ words: String) {
        bytes += words.utf8
        bytes.append(.lineFeed)
    }

    mutating func add(_ number: Double, places: Int = usualPlaces) {
        number.write(places: places, to: &bytes)
        bytes.append(.space)
    }

    mutating func add(_ number: Double, then words: String) {
        add(number)
        add(words)
    }

    mutating func add(_ point: Point, then words: String? = nil) {
        add(point.x, places: 3)
        add(point.y, places: 3)
        if let words { add(words) }
    }

    mutating func add(_ map: Affine, then words: String) {
        for factor in map.numbers.prefix(4) {
            add(factor, places: Self.factorPlaces)
        }
        add(map.translation, then: words)
    }

    /// As a string of bytes, with those escaped that would end it or be taken for a line's end (7.3.4.2).
    mutating func add(string: [UInt8]) {
        bytes.append(UInt8(ascii: "("))
        for byte in string {
            switch byte {
            case UInt8(ascii: "("), UInt8(ascii: ")"), UInt8(ascii: "\\"): bytes += [UInt8(ascii: "\\"), byte]
            case .carriageReturn: bytes += #"\r"#.utf8
            default: bytes.append(byte)
            }
        }
        bytes.append(UInt8(ascii: ")"))
    }

    /// `value` is a dictionary, or a reference to an object.
    mutating func add(nameOf kind: ResourceKind, _ value: String) {
        let resource = Resource(kind: kind, value: value)
        let number = numbers[resource] ?? numbers.count
        numbers[resource] = number
        bytes += "/R\(number) ".utf8
    }
}

/// The graphics state (8.4), paths (8.5) and objects (8.8).
extension ContentStream {
    /// What `body` changes of the state is undone after it.
    mutating func isolating(_ body: (inout ContentStream) throws -> Void) rethrows {
        add("q")
        try body(&self)
        add("Q")
    }

    mutating func transform(by map: Affine) {
        add(map, then: "cm")
    }

    mutating func setState(_ entries: String) {
        add(nameOf: .state, "<<\(entries)>>")
        add("gs")
    }

    /// An image or a form.
    mutating func paint(object: Int) {
        add(nameOf: .object, object.reference)
        add("Do")
    }

    /// Each of its contours is closed.
    mutating func add(_ path: Path) {
        for (index, step) in path.steps.enumerated() {
            switch step {
            case .move(let point):
                if index > 0 { add("h") }
                add(point, then: "m")
            case .line(let point):
                add(point, then: "l")
            case .curve(let first, let second, let end):
                add(first)
                add(second)
                add(end, then: "c")
            }
        }
        if !path.steps.isEmpty { add("h") }
    }

    mutating func add(_ rect: Rect) {
        add(rect.low)
        add(rect.size, then: "re")
    }
}
