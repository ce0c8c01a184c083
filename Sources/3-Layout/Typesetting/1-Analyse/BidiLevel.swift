/// An embedding level of the bidirectional algorithm (UAX #9, BD2): how deeply a character is nested in changes of
/// direction.
typealias BidiLevel = UInt8

extension BidiLevel {
    /// The levels that a paragraph can have, which stand for the two directions.
    static var leftToRight: BidiLevel { 0 }
    static var rightToLeft: BidiLevel { 1 }

    var isRightToLeft: Bool { self & 1 == 1 }
}
