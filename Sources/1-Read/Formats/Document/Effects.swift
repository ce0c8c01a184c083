import CardPressModel

/// What is done to the pixels of an element, with its border and all that is inside it.
public struct Effects: Sendable, Equatable {
    /// How colours combine with what lies under them, as CSS's `mix-blend-mode` defines it.
    @nonexhaustive public enum BlendMode: String, Sendable, CaseIterable {
        /// They cover it.
        case normal
        /// The product, which is never lighter than either.
        case multiply
        /// The inverse of the product of the inverses, which is never darker than either.
        case screen
        /// Multiplies over dark colours, and screens over light ones.
        case overlay
        /// The darker of each channel.
        case darken
        /// The lighter of each channel.
        case lighten
        /// Brightens what lies under them.
        case colorDodge = "color-dodge"
        /// Darkens what lies under them.
        case colorBurn = "color-burn"
        /// Dark colours multiply, and light ones screen.
        case hardLight = "hard-light"
        /// A gentler `hardLight`.
        case softLight = "soft-light"
        /// The distance between the two, in each channel.
        case difference
        /// Like `difference`, with less contrast.
        case exclusion
        /// Only their hue counts.
        case hue
        /// Only their saturation counts.
        case saturation
        /// Their hue and saturation count.
        case color
        /// Only their luminosity counts.
        case luminosity
    }

    /// Two colours that take the place of black and of white. Those between are mixed by their lightness.
    public struct Duotone: Sendable, Equatable {
        /// What black becomes.
        public var dark: Color
        /// What white becomes.
        public var light: Color

        /// Makes a duotone.
        public init(dark: Color, light: Color) {
            self.dark = dark
            self.light = light
        }
    }

    /// The values that `saturation`, `brightness` and `contrast` may take.
    package static let factors: ClosedRange<Double> = 0...100

    /// Takes the place of its colours. Its alpha stays.
    public var tint: Paint?
    /// Takes the place of its colours, by their lightness.
    public var duotone: Duotone?
    /// 0 is grey, and 1 changes nothing.
    public var saturation: Double = 1
    /// 0 is black, and 1 changes nothing.
    public var brightness: Double = 1
    /// 0 is mid grey, and 1 changes nothing.
    public var contrast: Double = 1
    /// The standard deviation of a Gaussian blur, as in CSS's `blur()`.
    public var blur: Length = 0
    /// It is laid in the element's box, and its alpha lets the element through.
    public var mask: Element?
    /// How it combines with what lies under it.
    public var blendMode: BlendMode = .normal

    /// Does nothing.
    public init() {}
}
