/// Settles which way the paragraphs of a text run, and the fields that a template has put into them.
///
/// Whoever wrote the template chose the direction, and the data must not upset it. So a field has no say in the
/// direction of its paragraph, and its letters are isolated (UAX #9, section 2.4) as by HTML's `<bdi>`. The control
/// characters for that are shown to ICU alone. All ranges are of code units.
struct Directions {
    private struct Isolate {
        let units: Range<Int>
        let direction: BidiLevel
    }

    private let units: [UInt16]
    /// In order.
    private let fields: [Range<Int>]
    private let isLanguageRightToLeft: Bool
    /// For each code unit, the direction of its letter. It is nil for any other, and inside the text's own isolates.
    private let letters: [BidiLevel?]
    /// The same, but nil inside the fields too.
    private var ownLetters: [BidiLevel?]

    init(_ units: [UInt16], fields: [Range<Int>], isLanguageRightToLeft: Bool) {
        self.units = units
        self.fields = fields
        self.isLanguageRightToLeft = isLanguageRightToLeft
        letters = Self.letters(in: units)
        ownLetters = letters
        for index in fields.joined() {
            ownLetters[index] = nil
        }
    }

    /// The direction of a paragraph, or of several that are to share one.
    func baseLevel(of range: Range<Int>) -> BidiLevel {
        if isLanguageRightToLeft, letters[range].contains(.rightToLeft) { return .rightToLeft }
        let first = ownLetters[range].firstLetter ?? letters[range].firstLetter
        return first ?? (isLanguageRightToLeft ? .rightToLeft : .leftToRight)
    }

    /// One for each code unit of the paragraph.
    func levels(of paragraph: Range<Int>, baseLevel: BidiLevel) -> [BidiLevel] {
        var marked: [UInt16] = []
        var places: [Int] = []
        func copy(_ range: Range<Int>) {
            places += marked.count..<marked.count + range.count
            marked += units[range]
        }

        var copied = paragraph.lowerBound
        for isolate in isolates(in: paragraph, baseLevel: baseLevel) {
            copy(copied..<isolate.units.lowerBound)
            marked.append(isolate.direction.isRightToLeft ? .rightToLeftIsolate : .leftToRightIsolate)
            copy(isolate.units)
            marked.append(.popIsolate)
            copied = isolate.units.upperBound
        }
        copy(copied..<paragraph.upperBound)

        let levels = ICU.levels(in: marked, baseLevel: baseLevel)
        return places.map { levels[$0] }
    }

    /// For the fields that have a letter of the other direction. They are in order, and do not overlap.
    private func isolates(in paragraph: Range<Int>, baseLevel: BidiLevel) -> [Isolate] {
        let other: BidiLevel = baseLevel.isRightToLeft ? .leftToRight : .rightToLeft
        var isolates: [Isolate] = []
        for field in fields where field.overlaps(paragraph) {
            let free = (isolates.last?.units.upperBound ?? paragraph.lowerBound)..<paragraph.upperBound
            let range = trimmed(field.clamped(to: free))
            guard letters[range].contains(other) else { continue }

            // In a right-to-left paragraph, a phrase may well start with a Latin name.
            let isRightToLeft =
                baseLevel.isRightToLeft ? letters[range].contains(.rightToLeft) : letters[range].firstLetter == other
            let direction: BidiLevel = isRightToLeft ? .rightToLeft : .leftToRight
            let phrase = direction == other ? phrase(around: range, direction: other, within: free) : range
            isolates.append(Isolate(units: phrase, direction: direction))
        }
        return isolates
    }

    /// A field with the words of its own direction that only spaces part it from, as in `{{first}} {{last}}`.
    private func phrase(around field: Range<Int>, direction: BidiLevel, within limits: Range<Int>) -> Range<Int> {
        func continues(_ index: Int) -> Bool { letters[index] == direction || units[index] == .space }
        let start = (limits.lowerBound..<field.lowerBound).last { !continues($0) }.map { $0 + 1 }
        var end = (field.upperBound..<limits.upperBound).first { !continues($0) } ?? limits.upperBound
        // A field that it has run into belongs to it whole.
        end = trimmed(field.lowerBound..<end).upperBound
        if let next = fields.first(where: { $0.contains(end - 1) }) { end = min(next.upperBound, limits.upperBound) }
        return trimmed((start ?? limits.lowerBound)..<end)
    }

    private func trimmed(_ range: Range<Int>) -> Range<Int> {
        let start = range.first { units[$0] != .space } ?? range.upperBound
        return start..<((start..<range.upperBound).last { units[$0] != .space }.map { $0 + 1 } ?? start)
    }

    /// A mark counts as its letter does.
    private static func letters(in units: [UInt16]) -> [BidiLevel?] {
        var letters: [BidiLevel?] = []
        letters.reserveCapacity(units.count)
        var openIsolates = 0
        for scalar in String(decoding: units, as: UTF16.self).unicodeScalars {
            switch units[letters.count] {
            case .leftToRightIsolate, .rightToLeftIsolate, .firstStrongIsolate: openIsolates += 1
            case .popIsolate: openIsolates = max(0, openIsolates - 1)
            case .lineFeed: openIsolates = 0
            default: break
            }
            let isMark = scalar.properties.generalCategory == .nonspacingMark
            let direction = isMark ? letters.last.flatMap { $0 } : ICU.direction(of: scalar)
            letters += repeatElement(openIsolates == 0 ? direction : nil, count: scalar.utf16.count)
        }
        return letters
    }
}

extension ArraySlice<BidiLevel?> {
    fileprivate var firstLetter: BidiLevel? { lazy.compactMap { $0 }.first }
}
