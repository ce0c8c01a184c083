import CardPressModel

/// A line along an element's edge.
public struct Border: Sendable, Equatable {
    /// What the line is filled with.
    public var color: Paint
    /// Its thickness.
    public var width: Length
    /// The lengths for which the line is drawn and left out, in turn. Without any it is whole.
    public var dash: [Length] = []

    /// Makes a border.
    public init(color: Paint = .color(.black), width: Length = 4) {
        self.color = color
        self.width = width
    }

    /// How a line is drawn unless its border says otherwise.
    package init(ofLineIn color: Paint?) {
        self.init(color: color ?? .color(.black), width: 2)
    }
}
