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
