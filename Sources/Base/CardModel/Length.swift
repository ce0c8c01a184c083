/// A distance on a card. A plain number is pixels.
public struct Length: Sendable, Equatable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    package enum Unit: String, Sendable, CaseIterable {
        case pixels = "px"
        case millimeters = "mm"
        case centimeters = "cm"
        case inches = "in"
        case points = "pt"
        case percent = "%"
    }

    package let value: Double
    package let unit: Unit

    package init(_ value: Double, _ unit: Unit) {
        self.value = value
        self.unit = unit
    }

    /// That many pixels.
    public init(integerLiteral value: Int) { self.init(Double(value), .pixels) }
    /// That many pixels.
    public init(floatLiteral value: Double) { self.init(value, .pixels) }

    /// Pixels of the card at scale 1.
    public static func pixels(_ value: Double) -> Length { Length(value, .pixels) }
    /// Millimetres at the card's dpi.
    public static func millimeters(_ value: Double) -> Length { Length(value, .millimeters) }
    /// Inches at the card's dpi.
    public static func inches(_ value: Double) -> Length { Length(value, .inches) }
    /// Points, 72 to the inch.
    public static func points(_ value: Double) -> Length { Length(value, .points) }
    /// Hundredths of the trimmed card on the same axis; of its shorter side where there is no axis.
    public static func percent(_ value: Double) -> Length { Length(value, .percent) }

    /// The length in pixels, where 100% is `whole`.
    package func inPixels(dpi: Double, whole: Double) -> Double {
        switch unit {
        case .pixels: value
        case .millimeters: value * dpi / 25.4
        case .centimeters: value * dpi / 2.54
        case .inches: value * dpi
        case .points: value * dpi / 72
        case .percent: value * whole / 100
        }
    }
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
