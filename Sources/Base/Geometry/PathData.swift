import CardPressSupport

/// SVG path data that has been read.
package struct PathData: Sendable {
    /// Reading, the limits and layout each ask for a path, and a repeat may give thousands of elements the same one.
    private static let parsed = Cache<PathData>(bytes: 8 << 20, entries: 256) {
        $0.path.steps.count * MemoryLayout<Path.Step>.stride
    }

    /// A contour that was closed ends with the line back to its start.
    package let path: Path
    /// Whether some contour does not end where it starts.
    package let isOpen: Bool

    /// Throws a `Failure` that says where the mistake is.
    package init(parsing data: String) throws {
        self = try Self.parsed.value(for: Digest(data)) { try PathData(reading: data) }
    }

    /// All that comes before a mistake, or before the first segment beyond `mostSegments`.
    package static func start(of data: String, mostSegments: Int) -> Path {
        var parser = PathParser(data)
        try? parser.parse(mostSegments: mostSegments)
        return parser.path
    }

    private init(reading data: String) throws {
        var parser = PathParser(data)
        try parser.parse(mostSegments: Limit.pathSegments)
        path = parser.path
        isOpen = parser.hasOpenContour
        guard path.bounds.size.max() > 0 else {
            throw Failure(
                .invalidValue, "the path draws nothing", hint: #"write SVG path data, such as "M0 0 L10 0 L5 8 Z""#)
        }
    }
}

/// Turns commands into lines and cubic curves.
private struct PathParser {
    private enum Command: Character {
        case move = "M"
        case line = "L"
        case horizontal = "H"
        case vertical = "V"
        case cubic = "C"
        case smoothCubic = "S"
        case quadratic = "Q"
        case smoothQuadratic = "T"
        case arc = "A"
        case close = "Z"
    }

    /// The last control point of a curve, which a smooth curve of the same degree mirrors.
    private enum Handle {
        case cubic(Point)
        case quadratic(Point)
    }

    /// Relative steps that return to their start miss it by a rounding, of up to this part of the path's size.
    private static let closingTolerance = 1e-9

    private(set) var path = Path()
    private(set) var hasOpenContour = false
    private var scanner: PathScanner
    private var pen = Point.zero
    private var contourStart = Point.zero
    /// A contour starts only with its first segment, so that a stray move does not widen the bounds.
    private var isInContour = false
    private var handle: Handle?
    private var isRelative = false

    init(_ data: String) {
        scanner = PathScanner(data)
    }

    mutating func parse(mostSegments: Int) throws {
        guard scanner.isAtEnd || nextCommand == .move else {
            throw scanner.expected(#""M""#, hint: #"give the d attribute of an SVG path; a file goes under "image""#)
        }
        var repeated: Command?
        while !scanner.isAtEnd {
            guard let command = scanner.letter == nil ? repeated : nextCommand else {
                throw scanner.expected("a command", hint: "use one of M, L, H, V, C, S, Q, T, A and Z")
            }
            if let letter = scanner.letter {
                isRelative = Character(Unicode.Scalar(letter)).isLowercase
                scanner.skipByte()
            }
            try run(command)
            guard path.steps.count <= mostSegments else { throw Limit.pathTooLong }

            repeated =
                switch command {
                case .move: .line
                case .close: nil
                default: command
                }
        }
        endContour()
    }

    private var nextCommand: Command? {
        scanner.letter.flatMap { Command(rawValue: Character(Character(Unicode.Scalar($0)).uppercased())) }
    }

    private mutating func run(_ command: Command) throws {
        let previous = handle
        handle = nil
        switch command {
        case .move:
            let start = try point()
            endContour()
            pen = start
            contourStart = start
        case .line:
            line(to: try point())
        case .horizontal:
            line(to: Point(try scanner.number() + origin.x, pen.y))
        case .vertical:
            line(to: Point(pen.x, try scanner.number() + origin.y))
        case .cubic:
            try cubic(via: try point())
        case .smoothCubic:
            guard case .cubic(let control) = previous else { return try cubic(via: pen) }
            try cubic(via: 2 * pen - control)
        case .quadratic:
            try quadratic(via: try point())
        case .smoothQuadratic:
            guard case .quadratic(let control) = previous else { return try quadratic(via: pen) }
            try quadratic(via: 2 * pen - control)
        case .arc:
            try arc()
        case .close:
            if pen != contourStart { line(to: contourStart) }
            endContour()
        }
    }

    private var origin: Point { isRelative ? pen : .zero }

    private mutating func point() throws -> Point {
        Point(try scanner.number(), try scanner.number()) + origin
    }

    private mutating func line(to end: Point) {
        draw { $0.line(to: end) }
    }

    private mutating func cubic(via first: Point) throws {
        let second = try point()
        let end = try point()
        draw { $0.curve(via: first, second, to: end) }
        handle = .cubic(second)
    }

    private mutating func quadratic(via control: Point) throws {
        let end = try point()
        draw { $0.curve(via: control, to: end) }
        handle = .quadratic(control)
    }

    private mutating func arc() throws {
        let arc = EllipticalArc(
            radii: Point(try scanner.number(), try scanner.number()),
            rotation: try scanner.number(),
            isLarge: try scanner.flag(),
            isClockwise: try scanner.flag())
        let end = try point()
        draw { $0.arc(arc, to: end) }
    }

    private mutating func draw(_ segment: (inout Path) -> Void) {
        if !isInContour { path.move(to: pen) }
        isInContour = true
        segment(&path)
        pen = path.pen
    }

    private mutating func endContour() {
        let gap = (pen - contourStart).length
        if isInContour, gap > path.bounds.size.max() * Self.closingTolerance { hasOpenContour = true }
        isInContour = false
    }
}

/// The commands, numbers and flags of SVG path data, by the grammar in section 9.3.9 of SVG 2.
private struct PathScanner {
    /// No product of two such numbers overflows.
    private static let largestNumber = 1e12
    private static let excerptLength = 12

    private let bytes: [UInt8]
    private var index = 0

    init(_ data: String) {
        bytes = Array(data.utf8)
        skipSeparators()
    }

    var isAtEnd: Bool { index == bytes.count }

    /// The next byte, if it is a letter.
    var letter: UInt8? { next.flatMap { $0.isASCIILetter ? $0 : nil } }

    private var next: UInt8? { isAtEnd ? nil : bytes[index] }

    mutating func skipByte() {
        index += 1
        skipSeparators()
    }

    mutating func number() throws -> Double {
        let digits = bytes[index...].leadingNumber
        let value = Double(decimal: String(decoding: digits, as: UTF8.self))
        guard let value, value.magnitude <= Self.largestNumber else {
            throw value == nil
                ? expected("a number", hint: "give the command before it all its numbers")
                : expected("a smaller number", hint: "scale the path down; it is stretched to its box anyway")
        }
        index = digits.endIndex
        skipSeparators()
        return value
    }

    /// One digit, which needs no separator after it.
    mutating func flag() throws -> Bool {
        let isSet = next == UInt8(ascii: "1")
        guard isSet || next == .digitZero else {
            throw expected("0 or 1", hint: "an arc takes two radii, an angle, two flags and a point")
        }
        skipByte()
        return isSet
    }

    /// All before this place is ASCII, so bytes count as characters.
    func expected(_ what: String, hint: String) -> Failure {
        guard !isAtEnd else { return Failure(.invalidValue, "expected \(what) where the path ends", hint: hint) }
        let excerpt = String(String(decoding: bytes[index...], as: UTF8.self).prefix(Self.excerptLength))
        return Failure(
            .invalidValue, "expected \(what) at character \(index + 1) of the path, \(excerpt.quoted)", hint: hint)
    }

    private mutating func skipSeparators() {
        index = bytes[index...].drop(while: " ,\t\n\r".utf8.contains).startIndex
    }
}

/// One of the four arcs of an ellipse that join two points, chosen as SVG's `A` command does.
private struct EllipticalArc {
    let radii: Point
    /// Of the ellipse, in degrees clockwise.
    let rotation: Double
    /// Whether it is more than half of the ellipse.
    let isLarge: Bool
    let isClockwise: Bool
}

extension Path {
    private static let eighthsInTurn = 8
    /// The cosine and the sine of an eighth of a turn.
    private static let eighthCosine = 0.5.squareRoot()

    /// From the pen. As in appendix B.2 of SVG 2, radii that are too short grow, and a radius of 0 gives a line.
    fileprivate mutating func arc(_ arc: EllipticalArc, to end: Point) {
        guard end != pen else { return }
        let radii = pointwiseMax(arc.radii, -arc.radii)
        guard radii.min() > 0 else { return line(to: end) }

        // The work is done where the ellipse is the unit circle, and the middle of the chord is the origin.
        var toPath = Affine(degrees: arc.rotation) * Affine(scale: radii)
        var halfChord = toPath.inverse((end - pen) / 2)
        guard halfChord.length > 0, halfChord.length.isFinite else { return line(to: end) }
        if halfChord.length > 1 {
            toPath = toPath * Affine(scale: Point(repeating: halfChord.length))
            halfChord /= halfChord.length
        }
        toPath.translation = (pen + end) / 2

        let side: Double = arc.isLarge == arc.isClockwise ? -1 : 1
        let distance = max(0, 1 - halfChord.dot(halfChord)).squareRoot()
        let centre = halfChord.perpendicular * (side * distance / halfChord.length)
        toPath.translation = toPath(centre)
        addUnitArc(arc, from: -halfChord - centre, to: halfChord - centre, end: end, mappedBy: toPath)
    }

    /// Eighths of a turn, and then the rest. No angle is worked out, since libm's are not the same everywhere.
    private mutating func addUnitArc(
        _ arc: EllipticalArc, from first: Point, to last: Point, end: Point, mappedBy map: Affine
    ) {
        let way: Double = arc.isClockwise ? 1 : -1
        // A large arc may end just behind its start, which is not to be taken for being there.
        let leastEighths = arc.isLarge ? 3 : 0
        var start = first
        for eighth in 0..<Self.eighthsInTurn {
            if eighth >= leastEighths, start.dot(last) >= Self.eighthCosine { break }
            let next = (start + start.perpendicular * way) * Self.eighthCosine
            addUnitCurve(from: start, to: next, end: map(next), mappedBy: map)
            start = next
        }
        addUnitCurve(from: start, to: last, end: end, mappedBy: map)
    }

    /// The handles of a cubic that follows an angle θ are 4/3 tan(θ/4) long.
    private mutating func addUnitCurve(from first: Point, to last: Point, end: Point, mappedBy map: Affine) {
        let halfTangent = first.cross(last) / (1 + first.dot(last))
        let quarterTangent = halfTangent / (1 + (1 + halfTangent * halfTangent).squareRoot())
        let handle = quarterTangent * 4 / 3
        curve(via: map(first + first.perpendicular * handle), map(last - last.perpendicular * handle), to: end)
    }
}
