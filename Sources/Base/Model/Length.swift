/// A distance on a card. A plain number is pixels.
public struct Length: ExpressibleByLength {
    /// The raw values are as card JSON writes them.
    @nonexhaustive public enum Unit: String, Sendable, CaseIterable {
        /// Of the card at scale 1.
        case pixels = "px"
        /// At the card's dpi.
        case millimeters = "mm"
        /// At the card's dpi.
        case centimeters = "cm"
        /// At the card's dpi.
        case inches = "in"
        /// 72 to the inch.
        case points = "pt"
        /// Hundredths of the card or the group.
        case percent = "%"
    }

    package static let millimetersPerInch: Double = 25.4
    package static let centimetersPerInch: Double = 2.54
    package static let pointsPerInch: Double = 72

    /// How many of its unit it is.
    public let value: Double
    /// What it was given in.
    public let unit: Unit
    /// Whether it is `Length.auto`, whose value is 0.
    public private(set) var isAuto: Bool = false

    /// That many of a unit.
    public init(_ value: Double, _ unit: Unit) {
        self.value = value
        self.unit = unit
    }

    /// The same length.
    public init(_ length: Length) { self = length }

    /// As a side of a size, whatever the content needs. Anywhere else it is 0.
    public static let auto: Length = {
        var length = Length(0, .pixels)
        length.isAuto = true
        return length
    }()

    /// How many of another unit it is, on a card of that `dpi`. `whole` is what 100% stands for, in pixels. It is needed
    /// only to or from a percentage, which without it gives not-a-number.
    public func value(in other: Unit, dpi: Double = 300, whole: Double = .nan) -> Double {
        other == unit ? value : inPixels(dpi: dpi, whole: whole) / Length(1, other).inPixels(dpi: dpi, whole: whole)
    }

    /// Whether it is a distance on paper, whatever the card's size and dpi.
    package var isPhysical: Bool {
        switch unit {
        case .millimeters, .centimeters, .inches, .points: true
        case .pixels, .percent: false
        }
    }

    /// The length in pixels, where 100% is `whole`.
    package func inPixels(dpi: Double, whole: Double) -> Double {
        switch unit {
        case .pixels: value
        case .millimeters: value * dpi / Self.millimetersPerInch
        case .centimeters: value * dpi / Self.centimetersPerInch
        case .inches: value * dpi
        case .points: value * dpi / Self.pointsPerInch
        case .percent: value * whole / 100
        }
    }
}

/// What can be written as one length, such as `30` or `.millimeters(3)`: a length, a padding, or the radii of corners.
public protocol ExpressibleByLength: Sendable, Equatable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    /// That length, everywhere.
    init(_ length: Length)
}

extension ExpressibleByLength {
    /// That many pixels.
    public init(integerLiteral value: Int) { self = .pixels(Double(value)) }
    /// That many pixels.
    public init(floatLiteral value: Double) { self = .pixels(value) }

    /// Pixels of the card at scale 1.
    public static func pixels(_ value: Double) -> Self { Self(Length(value, .pixels)) }
    /// Millimetres at the card's dpi.
    public static func millimeters(_ value: Double) -> Self { Self(Length(value, .millimeters)) }
    /// Inches at the card's dpi.
    public static func inches(_ value: Double) -> Self { Self(Length(value, .inches)) }
    /// Points, 72 to the inch.
    public static func points(_ value: Double) -> Self { Self(Length(value, .points)) }
    /// Hundredths of the trimmed card on the same axis; of its shorter side where there is no axis.
    /// The size and place of an element in a group are in hundredths of that group.
    public static func percent(_ value: Double) -> Self { Self(Length(value, .percent)) }
}

/// Two lengths: across, then down. It can be written `[x, y]`.
public struct Pair: Sendable, Equatable, ExpressibleByArrayLiteral {
    /// The horizontal part, or the width.
    public var x: Length
    /// The vertical part, or the height.
    public var y: Length

    /// Makes a pair.
    public init(_ x: Length, _ y: Length) {
        self.x = x
        self.y = y
    }

    /// Makes a pair from a literal of exactly two lengths.
    public init(arrayLiteral lengths: Length...) {
        precondition(lengths.count == 2, "a pair has two lengths")
        self.init(lengths[0], lengths[1])
    }
}

/// The room between the edges of a box and what is inside it.
public struct Padding: ExpressibleByLength {
    /// Above the content.
    public var top: Length
    /// To its right.
    public var right: Length
    /// Below it.
    public var bottom: Length
    /// To its left.
    public var left: Length

    /// Makes a padding side by side.
    public init(top: Length = 0, right: Length = 0, bottom: Length = 0, left: Length = 0) {
        self.top = top
        self.right = right
        self.bottom = bottom
        self.left = left
    }

    /// `x` is left and right, and `y` above and below.
    public init(x: Length, y: Length) {
        self.init(top: y, right: x, bottom: y, left: x)
    }

    /// The same on all sides.
    public init(_ length: Length) {
        self.init(x: length, y: length)
    }
}

/// How round each corner of a rectangle is.
public struct CornerRadii: ExpressibleByLength {
    /// The radius at the top left.
    public var topLeft: Length
    /// The radius at the top right.
    public var topRight: Length
    /// The radius at the bottom right.
    public var bottomRight: Length
    /// The radius at the bottom left.
    public var bottomLeft: Length

    /// Makes radii corner by corner.
    public init(topLeft: Length = 0, topRight: Length = 0, bottomRight: Length = 0, bottomLeft: Length = 0) {
        self.topLeft = topLeft
        self.topRight = topRight
        self.bottomRight = bottomRight
        self.bottomLeft = bottomLeft
    }

    /// The same at all corners.
    public init(_ radius: Length) {
        self.init(topLeft: radius, topRight: radius, bottomRight: radius, bottomLeft: radius)
    }

    /// From the top left.
    package var clockwise: [Length] { [topLeft, topRight, bottomRight, bottomLeft] }
}

/// The trimmed size of a card: a named format, or any two lengths.
public struct CardSize: Sendable, Equatable {
    /// The width, which cannot be a percentage.
    public let width: Length
    /// The height, which cannot be a percentage.
    public let height: Length
    package private(set) var presetName: String?

    /// Makes a size of your own.
    public init(width: Length, height: Length) {
        self.width = width
        self.height = height
    }

    private init(_ name: String, _ width: Double, _ height: Double, _ unit: (Double) -> Length = Length.inches) {
        self.init(width: unit(width), height: unit(height))
        presetName = name
    }

    /// 2.5 × 3.5 in.
    public static let poker: CardSize = CardSize("poker", 2.5, 3.5)
    /// 2.25 × 3.5 in.
    public static let bridge: CardSize = CardSize("bridge", 2.25, 3.5)
    /// 2.75 × 4.75 in.
    public static let tarot: CardSize = CardSize("tarot", 2.75, 4.75)
    /// 1.75 × 2.5 in.
    public static let mini: CardSize = CardSize("mini", 1.75, 2.5)
    /// 3.5 × 2 in.
    public static let business: CardSize = CardSize("business", 3.5, 2)
    /// 5 × 3 in.
    public static let index: CardSize = CardSize("index", 5, 3)
    /// 6 × 4 in.
    public static let postcard: CardSize = CardSize("postcard", 6, 4)
    /// 105 × 148 mm.
    public static let a6: CardSize = CardSize("a6", 105, 148, Length.millimeters)
    /// 1200 × 630 px.
    public static let social: CardSize = CardSize("social", 1200, 630, Length.pixels)

    /// For a card that names none.
    package static let standard: CardSize = CardSize(width: 1300, height: 2000)
    package static let presets: [CardSize] = [poker, bridge, tarot, mini, business, index, postcard, a6, social]
}
