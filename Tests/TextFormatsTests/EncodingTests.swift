import CardPressSupport
import CardPressTestSupport
import CardPressTextFormats
import Foundation
import Testing

struct EncodingTests {
    private static let texts = [
        "a", "name,qty\r\nÉ,007\r\n", "名前,値\n猫,1\n", #"{"text": "🎲 سلام"}"#,
        String(repeating: "a🎲é", count: 9000),
    ]

    private func read(_ bytes: [UInt8], encoding: String? = nil) throws -> TextFile {
        try TextFile(Blob(bytes), path: "a.csv", encoding: encoding)
    }

    private func bytes(_ text: String, in encoding: String.Encoding) throws -> [UInt8] {
        Array(try #require(text.data(using: encoding)))
    }

    @Test(
        arguments: texts,
        [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian])
    func aByteOrderMarkTellsTheEncodingWhateverIsNamed(text: String, encoding: String.Encoding) throws {
        let marked = try bytes("\u{FEFF}" + text, in: encoding)
        #expect(try read(marked).text == text)
        #expect(try read(marked, encoding: "windows-1251").text == text)
    }

    @Test(arguments: texts) func utf8NeedsNoMark(text: String) throws {
        #expect(try read(Array(text.utf8)).text == text)
    }

    @Test(arguments: [(String.Encoding.utf16LittleEndian, 2), (.utf16BigEndian, 1)])
    func utf16NeedsAMarkOrAName(encoding: String.Encoding, column: Int) {
        let said = message { try read(bytes("a,b", in: encoding), encoding: "UTF-8") }
        #expect(said.hasPrefix("a.csv:1:\(column): error: this is not a text file in UTF-8: it has a zero byte;"))
        #expect(said.contains("`Deck.Options.encoding` set to utf-16le"))
    }

    @Test(arguments: [nil, "utf-16le"]) func anEmptyFileIsEmptyText(encoding: String?) throws {
        #expect(try read([], encoding: encoding).text == "")
    }

    @Test(
        arguments: [
            (Array("é\nnaï".utf8) + [0xEF, 0x76], nil, "2:4: error: the byte 0xEF is not UTF-8"),
            (Array("a\r\nb\rc".utf8) + [0x80], nil, "3:2: error: the byte 0x80 is not UTF-8"),
            (Array("\u{FEFF}é".utf8) + [0xE2, 0x82], "windows-1252", "1:2: error: the byte 0xE2 is not UTF-8"),
            ([0xED, 0xA0, 0x80], nil, "1:1: error: the byte 0xED is not UTF-8"),
            ([0xFF, 0xFE, 0x61, 0, 0x62], nil, "1:2: error: the byte 0x62 is not UTF-16LE"),
            ([0xFE, 0xFF, 0, 0x0A, 0xD8, 0, 0, 0x61], nil, "2:1: error: the byte 0xD8 is not UTF-16BE"),
            ([0x94, 0x4C, 0x0A, 0x94, 0x4C, 0x94, 0x20], "shift_jis", "2:2: error: the byte 0x94 is not shift_jis"),
        ] as [([UInt8], String?, String)])
    func theErrorIsAtTheFirstBadByte(bytes: [UInt8], encoding: String?, expected: String) {
        #expect(message { try read(bytes, encoding: encoding) }.hasPrefix("a.csv:\(expected);"))
    }

    @Test func onlyDataIsToldToNameItsEncoding() {
        #expect(message { try read([0xE9]) }.hasSuffix("; save the file as UTF-8"))
        let ofData = message { try read([0xE9], encoding: "UTF-8") }
        #expect(ofData.contains("if the rest of the file is UTF-8, type that character again"))
        #expect(
            ofData.hasSuffix(#""CSV UTF-8"), or name its encoding, as in `Deck.Options.encoding` set to windows-1252"#))
    }

    @Test(arguments: 0..<4) func aCharacterAcrossTwoPiecesIsValid(shift: Int) throws {
        let long = String(repeating: "\n", count: 65_533 + shift) + "🎲\n"
        #expect(try read(Array(long.utf8)).text == long)
        #expect(message { try read(long.utf8 + [0xE9]) }.hasPrefix("a.csv:\(65_535 + shift):1: error"))
    }

    @Test(
        arguments: [
            ("windows-1251", [0xE9], "й"),
            ("Shift_JIS", [0x94, 0x4C], "猫"),
            ("windows-1252", [0x80], "€"),
            ("latin1", [0xC3, 0xA9], "Ã©"),
            ("ISO-8859-1", [0x80, 0x92], "€’"),
            ("utf-16be", [0x4E, 0x00], "一"),
            ("utf-32le", [0x61, 0, 0, 0], "a"),
        ] as [(String, [UInt8], String)])
    func aNamedEncodingTakesThePlaceOfUTF8(encoding: String, bytes: [UInt8], text: String) throws {
        #expect(try read(bytes, encoding: encoding).text == text)
    }

    @Test(arguments: ["halves.jpg", "cmyk.jpg", "turned.png", "turned.webp", "block.ttf", "block.woff", "book.xlsx"])
    func aBinaryFileIsRefused(name: String) {
        #expect(message { try read(sample(name)) }.contains("error: this is not a text file"))
    }

    @Test(arguments: [("UTF-8", true), ("cp1252", true), ("shift-jis", true), ("klingon", false)])
    func knowsEncodingsByName(name: String, isKnown: Bool) {
        #expect(TextFile.knows(encoding: name) == isKnown)
    }
}
