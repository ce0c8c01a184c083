/// An sRGB colour with straight alpha. Parts outside 0...1 are clamped when drawn.
public struct Color: Sendable, Equatable {
    /// The red part.
    public var red: Double
    /// The green part.
    public var green: Double
    /// The blue part.
    public var blue: Double
    /// The opacity.
    public var alpha: Double

    /// Makes a colour from parts in 0...1.
    public init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
        self.red = red
        self.green = green
        self.blue = blue
        self.alpha = alpha
    }

    /// Makes a colour from `0xRRGGBB`.
    public init(hex: Int, alpha: Double = 1) {
        let part = { (shift: Int) in Double(hex >> shift & 255) / 255 }
        self.init(red: part(16), green: part(8), blue: part(0), alpha: alpha)
    }

    /// Opaque black.
    public static let black: Color = Color(hex: 0)
    /// Opaque white.
    public static let white: Color = Color(hex: 0xFFFFFF)
    /// No colour at all.
    public static let clear: Color = Color(hex: 0, alpha: 0)
}

/// What fills a background, a shape, a border or text. Gradients span the box, as in CSS.
@nonexhaustive public enum Paint: Sendable, Equatable {
    /// One colour.
    case color(Color)
    /// A gradient towards `angle`: 0 is up, 90 right, 180 down. Without stops the colours are evenly spaced.
    case linear([Color], angle: Double = 180, stops: [Double]? = nil)
    /// An elliptical gradient from the box's centre to its corners.
    case radial([Color], stops: [Double]? = nil)

    /// The default background, `#ffcc00`.
    public static let cardYellow: Paint = .color(Color(hex: 0xFFCC00))
}
