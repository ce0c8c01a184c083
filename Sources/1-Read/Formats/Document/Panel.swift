import CardPressModel

/// What fills the box of a group or a text, behind it.
public struct Panel: Sendable, Equatable {
    /// Without one, nothing is filled.
    public var background: Paint?
    /// Its outline; by default the whole box.
    public var frame: Frame?
    /// Takes the place of `frame`.
    public var framePath: VectorPath?
    /// Rounds a rectangular frame.
    public var cornerRadii: CornerRadii?

    /// Makes a panel.
    public init(_ background: Paint? = nil, frame: Frame? = nil, cornerRadius: Length? = nil) {
        self.background = background
        self.frame = frame
        cornerRadii = cornerRadius.map { CornerRadii($0) }
    }
}
