/// Names for the UTF-16 code units that typesetting looks for.
extension UInt16 {
    static var tab: UInt16 { 0x09 }
    static var lineFeed: UInt16 { 0x0A }
    static var verticalTab: UInt16 { 0x0B }
    static var formFeed: UInt16 { 0x0C }
    static var carriageReturn: UInt16 { 0x0D }
    static var space: UInt16 { 0x20 }
    static var letterA: UInt16 { 0x41 }
    static var delete: UInt16 { 0x7F }
    static var nextLine: UInt16 { 0x85 }
    static var noBreakSpace: UInt16 { 0xA0 }
    static var softHyphen: UInt16 { 0xAD }
    static var zeroWidthSpace: UInt16 { 0x200B }
    static var lineSeparator: UInt16 { 0x2028 }
    static var paragraphSeparator: UInt16 { 0x2029 }
    static var leftToRightIsolate: UInt16 { 0x2066 }
    static var rightToLeftIsolate: UInt16 { 0x2067 }
    static var firstStrongIsolate: UInt16 { 0x2068 }
    static var popIsolate: UInt16 { 0x2069 }
    static var ideographicSpace: UInt16 { 0x3000 }
    /// Stands in the text for an inline picture.
    static var objectReplacement: UInt16 { 0xFFFC }

    /// Whether it forces a new line: classes BK, CR, LF and NL of UAX #14.
    var isLineEnd: Bool {
        switch self {
        case .lineFeed, .verticalTab, .formFeed, .carriageReturn, .nextLine, .lineSeparator, .paragraphSeparator: true
        default: false
        }
    }

    /// Whether it is a line end that stays within its paragraph. Word processors write a vertical tab for that.
    var isLineEndInParagraph: Bool { self == .lineSeparator || self == .verticalTab }

    /// Whether it is a C0 or C1 control code.
    var isControl: Bool { self < .space || (self >= .delete && self < .noBreakSpace) }

    /// Whether it is meant to be invisible, as joiners and the soft hyphen are.
    var isDefaultIgnorable: Bool { Unicode.Scalar(self)?.properties.isDefaultIgnorableCodePoint == true }

    var isAlphanumeric: Bool {
        guard let properties = Unicode.Scalar(self)?.properties else { return false }
        return properties.isAlphabetic || properties.numericType != nil
    }

    /// Whether it is in a block of Latin, Greek or Cyrillic, or of their punctuation.
    var isEuropean: Bool { self < 0x0530 || (0x1E00...0x20CF).contains(self) }
    var isKana: Bool { (0x3041...0x30FA).contains(self) || (0xFF66...0xFF9D).contains(self) }
    /// Whether it is a Hangul syllable, or one of the letters that syllables are made of.
    var isHangul: Bool {
        (0xAC00...0xD7A3).contains(self) || (0x1100...0x11FF).contains(self) || (0x3131...0x318E).contains(self)
    }
    var isIdeograph: Bool { Unicode.Scalar(self)?.properties.isIdeographic == true }
}
