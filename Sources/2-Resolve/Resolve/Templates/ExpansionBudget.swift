import CardPressFormats
import CardPressSupport
import CardPressTextFormats

/// Bounds what repeats and styles make of one side of a card, so that a small file cannot take all the time or memory.
struct ExpansionBudget {
    /// Each element that is considered is a step, shown or not, and so is each use of a style.
    private static let mostSteps = 100_000
    private static let mostBytes = 128 << 20
    /// Roughly what a value takes besides its text.
    private static let bytesPerValue = 64
    /// Laying a text out takes a hundred times its size.
    private static let mostTextBytes = 2_000_000

    /// The first limit that was passed.
    private(set) var failure: Failure?
    private var elements = 0
    private var steps = 0
    private var bytes = 0
    private var textBytes = 0

    var isSpent: Bool { failure != nil }

    mutating func addElements(_ count: Int) {
        elements += count
        if elements > Limit.elements { spend(Limit.tooManyElements) }
    }

    mutating func addSteps(_ count: Int) {
        steps += count
        guard steps > Self.mostSteps else { return }
        spend(Self.passed("\(Self.mostSteps.grouped) elements and styles to go through, of which 10,000 may be shown"))
    }

    /// Counts a value that a repeat or a style has copied. `key` is the one that it stands under.
    mutating func addCopy(of json: JSON, key: AnyKey?) {
        guard !isSpent else { return }
        let size = json.string?.utf8.count ?? 0
        bytes += Self.bytesPerValue + size
        if key == TextElement.keys.text { textBytes += size }
        if bytes > Self.mostBytes { spend(Self.passed("128 MB of values")) }
        if textBytes > Self.mostTextBytes { spend(Self.passed("2 MB of text")) }

        if key == Arrangement.keys.elements { addElements(json.items?.count ?? 0) }
        for item in json.items ?? [] {
            addCopy(of: item, key: nil)
        }
        for member in json.members ?? [] {
            addCopy(of: member.value, key: KeySet.byName.key(spelled: member.key))
        }
    }

    mutating func spend(_ limit: Failure) {
        failure = failure ?? limit
    }

    private static func passed(_ limit: String) -> Failure {
        Failure(.limitExceeded, "repeats and styles make more than the limit of \(limit)", hint: "repeat less")
    }
}
