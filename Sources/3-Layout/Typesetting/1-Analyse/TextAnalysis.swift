internal import CardPressCUnicode
import CardPressModel
import CardPressSupport

/// What Unicode says of each code unit: its direction, its script, and whether a line may start there.
struct TextAnalysis {
    private(set) var levels: [BidiLevel]
    /// The level of the paragraph that a unit is in.
    private(set) var baseLevels: [BidiLevel]
    private(set) var scripts: [Script]
    private(set) var mayBreakBefore: [Bool]
    /// Those of the breaks that lie inside a word, by the unit after each.
    private(set) var hyphenPlaces: Set<Int> = []

    /// The start of the Greek block. Text that stays below it is Latin and runs left to right.
    private static let firstNonLatinUnit: UInt16 = 0x370

    /// All the paragraphs in one of `lists` take one direction, so that its markers are on one side.
    init(
        _ units: [UInt16], language: String, wraps: Bool, direction: Direction = .auto, lists: [Range<Int>] = [],
        fields: [Range<Int>] = []
    ) {
        levels = Array(repeating: 0, count: units.count)
        baseLevels = levels
        scripts = Array(repeating: .latin, count: units.count)

        let primaryLanguage = String(language.lowercased().prefix { $0.isLetter })
        mayBreakBefore =
            wraps
            ? Self.breakOpportunities(in: units, isKorean: primaryLanguage == "ko")
            : Array(repeating: false, count: units.count)

        let isRightToLeft = ICU.isRightToLeft(language: language)
        guard isRightToLeft || direction == .rtl || units.contains(where: { $0 >= Self.firstNonLatinUnit }) else {
            return
        }
        findScripts(in: units)

        let directions = Directions(units, fields: fields, given: direction, isLanguageRightToLeft: isRightToLeft)
        for paragraph in units.split(separator: .lineFeed) {
            setBaseLevel(directions.baseLevel(of: paragraph.indices), of: paragraph.indices)
        }
        for list in lists {
            setBaseLevel(directions.baseLevel(of: list), of: list)
        }
        for paragraph in units.split(separator: .lineFeed) {
            let found = directions.levels(of: paragraph.indices, baseLevel: baseLevels[paragraph.startIndex])
            levels.replaceSubrange(paragraph.indices, with: found)
        }
    }

    /// For a list's marker, which has the direction of its list whatever its letters are.
    init(marker units: [UInt16], baseLevel: BidiLevel) {
        self.init(units, language: "", wraps: false)
        setBaseLevel(baseLevel, of: units.indices)
        levels = ICU.levels(in: units, baseLevel: baseLevel)
    }

    mutating func allowHyphens(before places: [Int]) {
        for place in places where !mayBreakBefore[place] {
            mayBreakBefore[place] = true
            hyphenPlaces.insert(place)
        }
    }

    private mutating func setBaseLevel(_ level: BidiLevel, of range: Range<Int>) {
        baseLevels.replaceSubrange(range, with: repeatElement(level, count: range.count))
    }

    /// By default UAX #14 breaks on both sides of a picture, and between the syllables of Korean, which is written with
    /// spaces. Both are tailored to break as letters do.
    private static func breakOpportunities(in units: [UInt16], isKorean: Bool) -> [Bool] {
        func breaksAsLetter(_ unit: UInt16) -> Bool {
            guard unit >= firstNonLatinUnit else { return false }
            return unit == .objectReplacement || unit.isHangul || (isKorean && unit.isIdeograph)
        }
        guard units.contains(where: breaksAsLetter) else { return ICU.breakOpportunities(in: units) }
        return ICU.breakOpportunities(in: units.map { breaksAsLetter($0) ? .letterA : $0 })
    }

    /// Spaces, digits and marks take the script before them, or at the start the first one.
    private mutating func findScripts(in units: [UInt16]) {
        var current: Script?
        var settled = 0
        var end = 0
        for scalar in String(decoding: units, as: UTF16.self).unicodeScalars {
            end += scalar.utf16.count
            current = ICU.script(of: scalar) ?? current
            guard let current else { continue }

            for index in settled..<end {
                scripts[index] = current
            }
            settled = end
        }
    }
}

/// An embedding level of the bidirectional algorithm (UAX #9, BD2): how deeply a character is nested in changes of
/// direction.
typealias BidiLevel = UInt8

extension BidiLevel {
    /// The levels that a paragraph can have, which stand for the two directions.
    static var leftToRight: BidiLevel { 0 }
    static var rightToLeft: BidiLevel { 1 }

    var isRightToLeft: Bool { self & 1 == 1 }
}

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
    private let given: Direction
    private let isLanguageRightToLeft: Bool
    /// For each code unit, the direction of its letter. It is nil for any other, and inside the text's own isolates.
    private let letters: [BidiLevel?]
    /// The same, but nil inside the fields too.
    private var ownLetters: [BidiLevel?]

    init(_ units: [UInt16], fields: [Range<Int>], given: Direction, isLanguageRightToLeft: Bool) {
        self.units = units
        self.given = given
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
        guard given == .auto else { return given == .rtl ? .rightToLeft : .leftToRight }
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

/// A writing system, known by its ISO 15924 tag.
struct Script: Hashable {
    let tag: Tag

    static let latin = Script(tag: Tag("Latn"))

    /// Those whose letters are joined by a line along them, of which Unicode's joining types say nothing.
    private static let strungOnALine = Set(
        ["Deva", "Beng", "Guru", "Modi", "Nand", "Newa", "Ogam", "Shrd", "Sylo", "Tirh"].map { Script(tag: Tag($0)) })

    /// Whether its letters join, so that spacing them out would tear them apart.
    var joinsLetters: Bool { self != .latin && (Self.strungOnALine.contains(self) || icu_script_is_cursive(tag.value)) }
}

/// The Unicode algorithms that come from ICU.
enum ICU {
    /// Owns a break iterator, which is costly to open and serves one thread at a time.
    private final class BreakIterator {
        /// The root rules are the strict ones: no line starts with closing punctuation or small kana.
        let handle = icu_line_breaker()

        deinit {
            icu_close_breaker(handle)
        }
    }

    private static let breakIterators = Pool<BreakIterator>()

    static var version: String {
        var parts: [UInt8] = [0, 0, 0, 0]
        icu_version(&parts)
        return "\(parts[0]).\(parts[1])"
    }

    /// For each code unit, whether a line may start there (UAX #14).
    static func breakOpportunities(in units: [UInt16]) -> [Bool] {
        var opportunities = [Bool](repeating: false, count: units.count)
        breakIterators.borrow(or: BreakIterator.init) { iterator in
            icu_line_breaks(iterator.handle, units, Int32(units.count), &opportunities)
        }
        return opportunities
    }

    /// One for each code unit (UAX #9).
    static func levels(in paragraph: [UInt16], baseLevel: BidiLevel) -> [BidiLevel] {
        var levels = [BidiLevel](repeating: baseLevel, count: paragraph.count)
        icu_bidi_levels(paragraph, Int32(paragraph.count), baseLevel, &levels)
        return levels
    }

    /// Nil for a character with no direction of its own, such as a digit or a space.
    static func direction(of scalar: Unicode.Scalar) -> BidiLevel? {
        BidiLevel(exactly: icu_strong_level(Int32(scalar.value)))
    }

    static func isRightToLeft(language: String) -> Bool {
        !language.isEmpty && icu_language_is_right_to_left(language)
    }

    /// Nil for a character that takes the script of its neighbours.
    static func script(of scalar: Unicode.Scalar) -> Script? {
        let tag = icu_script_tag(Int32(scalar.value))
        return tag == 0 ? nil : Script(tag: Tag(value: tag))
    }

    /// Whether its script is written without spaces between words, as Chinese and Thai are.
    static func isOfUnspacedScript(_ scalar: Unicode.Scalar) -> Bool {
        icu_breaks_between_letters(Int32(scalar.value))
    }
}
