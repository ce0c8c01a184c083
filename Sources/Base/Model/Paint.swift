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
    /// Colours that change across the box.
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

    /// Opaque black.
    public static let black: Paint = .color(.black)
    /// Opaque white.
    public static let white: Paint = .color(.white)
    /// No colour at all.
    public static let clear: Paint = .color(.clear)
    /// A card's default background, `#ffcc00`.
    public static let cardYellow: Paint = .color(Color(hex: 0xFFCC00))

    /// A gradient towards `angle`: 0 is up, 90 right, 180 down. Without stops the colours are evenly spaced.
    public static func linear(_ colors: [Color], angle: Double = 180, stops: [Double]? = nil) -> Paint {
        .gradient(Gradient(colors, course: .linear(angle: angle), stops: stops))
    }

    /// An elliptical gradient from the box's centre to its corners.
    public static func radial(_ colors: [Color], stops: [Double]? = nil) -> Paint {
        .gradient(Gradient(colors, course: .radial(), stops: stops))
    }
}

/// Two colours that take the place of black and of white. Those between are mixed by their lightness.
public struct Duotone<Tone: Sendable & Equatable>: Sendable, Equatable {
    /// What black becomes.
    public var dark: Tone
    /// What white becomes.
    public var light: Tone

    /// Makes a duotone.
    public init(dark: Tone, light: Tone) {
        self.dark = dark
        self.light = light
    }
}

/// How colours combine with what lies under them, as section 10 of W3C's Compositing and Blending Level 1 defines it.
@nonexhaustive public enum BlendMode: String, Sendable, CaseIterable {
    case normal, multiply, screen, overlay, darken, lighten
    case colorDodge = "color-dodge"
    case colorBurn = "color-burn"
    case hardLight = "hard-light"
    case softLight = "soft-light"
    case difference, exclusion, hue, saturation, color, luminosity
}
