internal import CUnicode
import Support

/// What Unicode says of each code unit, through ICU: direction, script, and where a line may start.
struct TextAnalysis {
    /// Bidi embedding levels; odd ones run right to left.
    private(set) var levels: [UInt8]
    /// The level of the paragraph that a unit is in.
    private(set) var baseLevels: [UInt8]
    /// ISO 15924 tags.
    private(set) var scripts: [UInt32]
    private(set) var mayBreakBefore: [Bool]

    static let latin: UInt32 = 0x4C61_746E

    static var version: String {
        var parts: [UInt8] = [0, 0, 0, 0]
        icu_version(&parts)
        return "\(parts[0]).\(parts[1])"
    }

    init(_ units: [UInt16], language: String, wraps: Bool) {
        levels = Array(repeating: 0, count: units.count)
        baseLevels = levels
        scripts = Array(repeating: Self.latin, count: units.count)
        mayBreakBefore = Array(repeating: false, count: units.count)
        if wraps {
            Self.breakers.borrow(or: Breaker.init) {
                icu_line_breaks($0.iterator, units, Int32(units.count), &mayBreakBefore)
            }
        }
        let isRightToLeft = ["ar", "he", "fa", "ur", "yi", "ps"].contains(language.lowercased().prefix { $0.isLetter })
        guard isRightToLeft || units.contains(where: { $0 >= 0x370 }) else { return }
        findScripts(units)
        for paragraph in units.split(separator: 10) {
            var found = [UInt8](repeating: 0, count: paragraph.count)
            let base = icu_bidi_levels(Array(paragraph), Int32(paragraph.count), isRightToLeft ? 1 : 0, &found)
            levels.replaceSubrange(paragraph.indices, with: found)
            for index in paragraph.indices { baseLevels[index] = UInt8(clamping: base) }
        }
    }

    /// Spaces, digits and marks take the script before them, or at the start the first one.
    private mutating func findScripts(_ units: [UInt16]) {
        var (index, current) = (0, UInt32(0))
        for scalar in String(decoding: units, as: UTF16.self).unicodeScalars {
            let own = icu_script_tag(Int32(scalar.value))
            let from = current == 0 && own != 0 ? 0 : index
            if own != 0 { current = own }
            index += scalar.utf16.count
            if current != 0 { for unit in from..<index { scripts[unit] = current } }
        }
    }

    private static let breakers = Pool<Breaker>()

    private final class Breaker {
        /// The root rules are the strict ones: no line starts with closing punctuation or small kana.
        let iterator = icu_line_breaker()
        deinit { icu_close_breaker(iterator) }
    }
}
