/// An embedding level of the bidirectional algorithm (UAX #9, BD2): how deeply a character is nested in changes of
/// direction.
typealias BidiLevel = UInt8

extension BidiLevel {
    var isRightToLeft: Bool { self & 1 == 1 }
}
