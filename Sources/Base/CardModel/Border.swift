/// A line along an element's edge.
public struct Border: Sendable, Equatable {
    /// What the line is filled with.
    public var color: Paint
    /// Its thickness.
    public var width: Length

    /// Makes a border.
    public init(color: Paint = .color(.black), width: Length = 4) {
        self.color = color
        self.width = width
    }
}
