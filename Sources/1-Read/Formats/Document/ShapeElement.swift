import CardPressModel

/// A filled outline.
public struct ShapeElement: Sendable, Equatable {
    /// A shape that is no `Frame`.
    @nonexhaustive public enum Form: Sendable, Equatable {
        /// It runs across the middle of the box, in the element's border; without one, in 2 px of `color`.
        case line
        /// A regular star with a point upwards.
        case star(points: Int = 5)
        /// A regular polygon with a corner upwards.
        case polygon(points: Int = 5)
        /// Any outline.
        case path(VectorPath)

        /// The values that `points` may take.
        package static let pointCounts: ClosedRange<Int> = 3...1000
    }

    /// The outline.
    public var shape: Frame
    /// Takes the place of `shape`.
    public var form: Form?
    /// The filling. Without one it is black, or empty when the element has a border.
    public var color: Paint?
    /// Rounds a rectangle.
    public var cornerRadii: CornerRadii?

    /// Makes a shape.
    public init(_ shape: Frame = .rectangle, color: Paint? = nil, cornerRadius: Length? = nil) {
        self.shape = shape
        self.color = color
        self.cornerRadius = cornerRadius
    }

    /// Makes a shape that is no frame.
    public init(_ form: Form, color: Paint? = nil) {
        self.init(color: color)
        self.form = form
    }

    /// The radius at the top left. Setting it rounds all corners alike.
    public var cornerRadius: Length? {
        get { cornerRadii?.topLeft }
        set { cornerRadii = newValue.map { CornerRadii($0) } }
    }
}
