internal import CardPressCUnicode
import CardPressSupport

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

    /// Whether its letters take joined forms, as those of Arabic, N'Ko and Mongolian do.
    static func isCursive(_ script: Script) -> Bool {
        icu_script_is_cursive(script.tag.value)
    }

    /// Whether its script is written without spaces between words, as Chinese and Thai are.
    static func isOfUnspacedScript(_ scalar: Unicode.Scalar) -> Bool {
        icu_breaks_between_letters(Int32(scalar.value))
    }
}
