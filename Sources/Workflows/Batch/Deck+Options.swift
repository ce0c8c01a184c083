import CardPressModel
import CardPressResolve
import CardPressSupport
import CardPressTables
import CardPressTextFormats

extension Deck {
    /// How a deck's files are read, and which of its cards are taken. Each is the flag of the command that it names.
    public struct Options: Sendable {
        /// `--set`: fields that every card has, whatever its record and its variables say.
        public var fields: [String: String] = [:]
        /// `--only`: names with `*` and `?`, numbers, ranges such as `3-7`, or `tag:NAME`. With none, all are taken.
        public var only: [String] = []
        /// `--side`.
        public var sides: [Side] = Side.allCases
        /// `--shard`: every `count`th card, starting with card `index`, which counts from 1.
        public var shard: (index: Int, count: Int)?
        /// `--shared-back`: when pictures are written to a folder, the back that all cards share is written once.
        public var sharesBack: Bool = false
        /// `--encoding`: that of the data, such as `shift_jis`.
        public var encoding: String?
        /// `--separator`: what separates the cells of a table, as one ASCII character.
        public var separator: Character?
        /// False for `--no-header`.
        public var hasHeader: Bool = true
        /// `--front` and `--back`: the column or the template for each side of flashcards.
        public var flashcardFields: [Side: String] = [:]

        /// The defaults.
        public init() {}
    }
}

extension Deck.Options {
    package func selection() throws -> Selection {
        var selection = Selection()
        selection.patterns = only
        selection.sides = Side.allCases.filter(sides.contains)
        selection.sharesBack = sharesBack
        guard let (index, count) = shard else { return selection }
        guard index >= 1, index <= count else {
            throw Failure(.invalidOption, "there is no shard \(index) of \(count)", hint: "count them from 1")
        }
        selection.shard = Selection.Shard(index: index, count: count)
        return selection
    }

    package func reading(data: String?, language: String?) throws -> ReadingOptions {
        if let encoding, !TextFile.knows(encoding: encoding) {
            throw Failure(.invalidOption, "unknown encoding \(encoding.quoted)", hint: "name one such as shift_jis")
        }
        if let separator, !separator.isASCII {
            throw Failure(.invalidOption, "the separator \(separator) is not ASCII", hint: "use one such as ; or a tab")
        }

        var reading = ReadingOptions()
        reading.data = data
        reading.language = language
        reading.settings = fields.sorted { $0.key < $1.key }.map {
            ReadingOptions.Setting(name: $0.key, value: $0.value)
        }
        reading.front = flashcardFields[.front]
        reading.back = flashcardFields[.back]
        reading.table.encoding = encoding
        reading.table.separator = separator?.asciiValue
        reading.table.hasHeader = hasHeader
        return reading
    }
}
