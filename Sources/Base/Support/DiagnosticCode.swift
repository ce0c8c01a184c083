/// What kind of problem a diagnostic tells of. Messages may be reworded in later releases, but a code keeps its meaning.
/// The raw values are those that `--json` prints.
@nonexhaustive public enum DiagnosticCode: String, Sendable, CaseIterable, Codable {
    /// JSON or a table that cannot be parsed.
    case invalidSyntax = "invalid-syntax"
    /// A value of the wrong kind or out of range, or a key that is needed and absent.
    case invalidValue = "invalid-value"
    /// A key that the card format does not have there.
    case unknownKey = "unknown-key"
    /// A key or a setting that has no effect where it stands.
    case ignoredKey = "ignored-key"
    /// A mistake in a text's tags.
    case invalidMarkup = "invalid-markup"
    /// A placeholder, filter, repeat, style or include that cannot be applied.
    case invalidTemplate = "invalid-template"
    /// A field that no record has, or a key that a lookup lacks.
    case unknownField = "unknown-field"
    /// A table, workbook or list of records that cannot be used.
    case invalidData = "invalid-data"
    /// A cell or a file that was read, but perhaps not as it was meant.
    case doubtfulData = "doubtful-data"
    /// A file or a folder that does not exist.
    case missingFile = "missing-file"
    /// A file outside the root folder, or a URL.
    case outsideRoot = "outside-root"
    /// A file that the system cannot read or write.
    case fileError = "file-error"
    /// An image that is damaged or of an unknown format.
    case invalidImage = "invalid-image"
    /// A part of an SVG or of an Anki note that would show, but cannot be drawn.
    case leftOut = "left-out"
    /// A font file that is damaged, or has glyphs that cannot be drawn.
    case invalidFont = "invalid-font"
    /// A font, or a style, feature or axis of one, that is not there.
    case unknownFont = "unknown-font"
    /// A character that no font has.
    case missingGlyph = "missing-glyph"
    /// Words that do not fit, and are cut.
    case textCut = "text-cut"
    /// A text or a stack that reaches out of its box.
    case overflow
    /// In a check for print: text that is too small to read.
    case smallText = "small-text"
    /// In a check for print: text or an icon that a cut may reach.
    case nearTrim = "near-trim"
    /// In a check for print: a bitmap with too few pixels for its size.
    case lowResolution = "low-resolution"
    /// In a check for print: art that reaches the trim but does not cover the bleed.
    case shortOfBleed = "short-of-bleed"
    /// In a check for print: letters that a later element hides.
    case coveredText = "covered-text"
    /// A card in CMYK with more ink than was allowed.
    case tooMuchInk = "too-much-ink"
    /// Something larger than one of the limits, or than the memory there is.
    case limitExceeded = "limit-exceeded"
    /// A C library that is absent or too old, or hyphenation patterns that are absent.
    case missingLibrary = "missing-library"
    /// An option, flag or argument that cannot be used.
    case invalidOption = "invalid-option"
    /// A run with nothing to draw or compare.
    case noCards = "no-cards"
    /// Two outputs with one name, an output that is an input, or an id that is taken.
    case nameConflict = "name-conflict"
    /// An id that no card or element of a store has.
    case unknownID = "unknown-id"
    /// Any other problem.
    case other

    /// A code that a later release has added is read as `other`.
    public init(from decoder: any Decoder) throws {
        self = Self(rawValue: try String(from: decoder)) ?? .other
    }

    /// The errors that a user may allow, since the card can be drawn without what it lacks.
    public static let allowable: [DiagnosticCode] = [.textCut, .missingGlyph, .unknownFont, .leftOut, .doubtfulData]
}
