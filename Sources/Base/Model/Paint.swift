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

/// What fills a background, a shape, a border or text. Gradients span the box, as in CSS.
@nonexhaustive public enum Paint: Sendable, Equatable {
    /// One colour.
    case color(Color)
    /// A gradient towards `angle`: 0 is up, 90 right, 180 down. Without stops the colours are evenly spaced.
    case linear([Color], angle: Double = 180, stops: [Double]? = nil)
    /// An elliptical gradient from the box's centre to its corners.
    case radial([Color], stops: [Double]? = nil)
    /// A gradient with a centre of its own, or with dither.
    indirect case gradient(Gradient)

    /// Colours that change along a line or a radius.
    public struct Gradient: Sendable, Equatable {
        /// The way in which they change.
        @nonexhaustive public enum Course: Sendable, Equatable {
            /// Towards `angle`: 0 is up, 90 right, 180 down.
            case linear(angle: Double = 180)
            /// From `center`, in fractions of the box, to the farthest corner.
            case radial(center: SIMD2<Double> = [0.5, 0.5])
        }

        /// From its start to its end.
        public var colors: [Color]
        /// The way in which they change.
        public var course: Course
        /// Where each colour is, from 0 to 1. Without them the colours are evenly spaced.
        public var stops: [Double]?
        /// Whether a fine pattern hides the steps between neighbouring levels.
        public var dithers: Bool

        /// Makes a gradient.
        public init(_ colors: [Color], course: Course = .linear(), stops: [Double]? = nil, dithers: Bool = false) {
            self.colors = colors
            self.course = course
            self.stops = stops
            self.dithers = dithers
        }
    }

    /// The default background, `#ffcc00`.
    public static let cardYellow: Paint = .color(Color(hex: 0xFFCC00))

    /// The gradient in the simplest case that holds it.
    package init(_ gradient: Gradient) {
        switch gradient.course {
        case .linear(let angle) where !gradient.dithers:
            self = .linear(gradient.colors, angle: angle, stops: gradient.stops)
        case .radial(let center) where center == [0.5, 0.5] && !gradient.dithers:
            self = .radial(gradient.colors, stops: gradient.stops)
        case .linear, .radial:
            self = .gradient(gradient)
        }
    }

    /// A colour is a gradient of that one.
    package var asGradient: Gradient {
        switch self {
        case .color(let color): Gradient([color])
        case .linear(let colors, let angle, let stops): Gradient(colors, course: .linear(angle: angle), stops: stops)
        case .radial(let colors, let stops): Gradient(colors, course: .radial(), stops: stops)
        case .gradient(let gradient): gradient
        }
    }
}
