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
        self.init(
            red: Double(hex >> 16 & 0xFF) / 255,
            green: Double(hex >> 8 & 0xFF) / 255,
            blue: Double(hex & 0xFF) / 255,
            alpha: alpha)
    }

    /// Opaque black.
    public static let black: Color = Color(hex: 0)
    /// Opaque white.
    public static let white: Color = Color(hex: 0xFFFFFF)
    /// No colour at all.
    public static let clear: Color = Color(hex: 0, alpha: 0)
}
