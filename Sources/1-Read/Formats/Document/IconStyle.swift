import CardPressModel

/// How an icon is shown in a text.
public struct IconStyle: Sendable, Equatable {
    /// What an icon is filled with.
    @nonexhaustive public enum Tint: Sendable, Equatable {
        /// Whatever the letters around it are.
        case text
        /// A paint of its own.
        case paint(Paint)
    }

    /// One end of a duotone.
    @nonexhaustive public enum Tone: Sendable, Equatable {
        /// The colour of the letters around it.
        case text
        /// A colour of its own.
        case color(Color)
    }

    /// As `Effects.Duotone`.
    public struct Duotone: Sendable, Equatable {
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

    /// The values that `size` may take.
    package static let sizes: ClosedRange<Double> = 0.1...10

    /// Its height, in font sizes.
    public var size: Double
    /// Takes the place of its colours.
    public var tint: Tint?
    /// Takes the place of its colours, by their lightness.
    public var duotone: Duotone?

    /// By default an icon is one font size high, in its own colours.
    public init(size: Double = 1, tint: Tint? = nil, duotone: Duotone? = nil) {
        self.size = size
        self.tint = tint
        self.duotone = duotone
    }
}
