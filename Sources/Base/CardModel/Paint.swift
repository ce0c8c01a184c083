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
