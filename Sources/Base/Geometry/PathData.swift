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
                scanner.skipLetter()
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
