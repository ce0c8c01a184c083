/// The answers that one box has given, at the scale that is being tried and with its texts at their smallest.
struct MeasureMemo {
    enum Question: Hashable {
        case naturalWidth(height: Double?)
        case leastWidth
        case naturalHeight(width: Double)
        case leastHeight(width: Double)
        case cutWidth
        case cutHeight(width: Double)
        case baseline(Room)
    }

    /// Each scale that a stack tries brings new widths, which are not asked about again.
    private static let mostAnswers = 64

    private var atSmallest: [Question: Double] = [:]
    private var atScale: [Question: Double] = [:]
    private var scale = 1.0

    subscript(question: Question, textScale: Double) -> Double? {
        get {
            if textScale == 0 { return atSmallest[question] }
            return textScale == scale ? atScale[question] : nil
        }
        set {
            if textScale == 0 {
                if atSmallest.count >= Self.mostAnswers { atSmallest.removeAll(keepingCapacity: true) }
                atSmallest[question] = newValue
            } else {
                if textScale != scale { atScale.removeAll(keepingCapacity: true) }
                scale = textScale
                atScale[question] = newValue
            }
        }
    }
}
