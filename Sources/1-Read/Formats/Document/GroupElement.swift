import CardPressModel

/// Elements that move, turn, fade and cast their shadow as one.
public struct GroupElement: Sendable, Equatable {
    /// What is drawn, from the bottom up.
    public var elements: [Element]
    /// How they are placed in the group's box.
    public var arrangement: Arrangement
    /// What lies behind them. The element's border follows its outline.
    public var panel: Panel
    /// Whether they are cut to the panel's outline.
    public var clips: Bool = false
    /// For the texts inside, at any depth, as far as they do not say otherwise.
    public var textStyle: TextStyle = TextStyle()

    /// Makes a group.
    public init(_ elements: [Element], arrangement: Arrangement = Arrangement(), panel: Panel = Panel()) {
        self.elements = elements
        self.arrangement = arrangement
        self.panel = panel
    }
}
