import CardPressModel

/// A canvas with a background and elements, drawn in order, later ones on top.
public struct Card: Sendable, Equatable {
    /// Identifies the card in a `CardStore`.
    public var id: String?
    /// Names the card in messages and, in a deck, names its picture.
    public var name: String?
    /// Labels to select cards by.
    public var tags: [String] = []
    /// The number of copies on a sheet.
    public var count: Int = 1
    /// The trimmed size. Without one a back takes its front's, and any other card is 1300 × 2000.
    public var size: CardSize?
    /// Pixels per inch, which converts units. Without one it is the front's, or 300.
    public var dpi: Double?
    /// The margin added on every side for a printer to trim off. Without one it is the front's, or none.
    public var bleed: Length?
    /// Makes the corners transparent, unless there is bleed.
    public var cornerRadii: CornerRadii = CornerRadii(0)
    /// Makes it a token of that shape, which is transparent outside unless there is bleed.
    /// Without one, a back takes the mirror image of its front's.
    public var frame: Frame?
    /// A token's outline, stretched over the trimmed card. It takes the place of `frame`.
    public var framePath: VectorPath?
    /// Whether the edges of its elements' boxes are rounded to whole pixels, as far as they do not say otherwise.
    public var snaps: Bool = false
    /// What lies under the elements.
    public var background: Paint
    /// The BCP 47 tag of the card's texts, such as `ja`.
    public var language: String?
    /// Font files and folders to search before all others.
    public var fonts: [String] = []
    /// Images that stand in for tokens such as `:gold:` in the card's texts.
    public var icons: [String: ImageSource] = [:]
    /// How some of the `icons` are shown, by their tokens.
    public var iconStyles: [String: IconStyle] = [:]
    /// How the elements are placed on the trimmed card.
    public var arrangement: Arrangement = Arrangement()
    /// For the card's texts, as far as they do not say otherwise.
    public var textStyle: TextStyle = TextStyle()
    /// What elements can take their keys from, by name.
    public var styles: [String: Element] = [:]
    /// The paths of files whose keys lie under the card's own.
    public var includes: [String] = []
    /// Fields for placeholders. A card that has any is a template.
    public var variables: [String: FieldValue] = [:]
    /// The other side.
    public var back: Back?
    /// What is drawn, from the bottom up.
    public var elements: [Element]
    /// The folder that relative paths start from. It takes no part in equality.
    public var folder: String {
        get { origin.folder }
        set { origin.folder = newValue }
    }

    package var origin: Origin = Origin()
    /// Set on a back that has its front's frame, which it shows from behind.
    package var mirrorsFrame: Bool = false

    /// Makes a card.
    public init(id: String? = nil, size: CardSize? = nil, background: Paint = .cardYellow, elements: [Element] = []) {
        self.id = id
        self.size = size
        self.background = background
        self.elements = elements
    }

    /// The radius at the top left. Setting it rounds all corners alike.
    public var cornerRadius: Length {
        get { cornerRadii.topLeft }
        set { cornerRadii = CornerRadii(newValue) }
    }

    /// The back of a card. It inherits the size, dpi, bleed, frame, fonts, icons, language, styles and variables.
    @nonexhaustive public enum Back: Sendable, Equatable {
        /// A card given in place.
        indirect case card(Card)
        /// The path of a card file.
        case file(String)
    }
}
