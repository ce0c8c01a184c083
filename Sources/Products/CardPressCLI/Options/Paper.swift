import CardModel

/// The names that `--paper` takes.
enum Paper: String {
    case a3
    case a4
    case a5
    case letter
    case legal
    /// Each card is a page of its own size.
    case card

    /// Upright. Nil for `card`.
    var size: CardSize? {
        switch self {
        case .a3: CardSize(width: .millimeters(297), height: .millimeters(420))
        case .a4: CardSize(width: .millimeters(210), height: .millimeters(297))
        case .a5: CardSize(width: .millimeters(148), height: .millimeters(210))
        case .letter: CardSize(width: .inches(8.5), height: .inches(11))
        case .legal: CardSize(width: .inches(8.5), height: .inches(14))
        case .card: nil
        }
    }
}
