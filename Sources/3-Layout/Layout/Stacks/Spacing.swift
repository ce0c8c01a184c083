import CardPressFormats
import CardPressModel

/// Where the spare room of a line goes. Room that is lacking is never taken from the gaps.
struct Spacing {
    /// Before the first element.
    private(set) var before = 0.0
    /// Added to each gap.
    private(set) var between = 0.0

    init(_ justification: Arrangement.Justification, spare: Double, count: Int) {
        let room = max(0, spare)
        switch justification {
        case .start:
            break
        case .center:
            before = spare / 2
        case .end:
            before = spare
        case .spaceBetween:
            between = room / Double(max(1, count - 1))
        case .spaceAround:
            between = room / Double(count)
            before = between / 2
        case .spaceEvenly:
            between = room / Double(count + 1)
            before = between
        }
    }
}
