import CardPressEncoders
import CardPressFormats
import CardPressGoldens
import CardPressTestCards
import CardPressTestSupport
import Testing

struct DescriptionTests {
    private let recorder: Recorder
    private let recorded: [UInt8]

    init() throws {
        recorder = try Recorder()
        try recorder.record(Self.card(saying: "2"))
        recorded = try recorder.folder.read("a.png")
    }

    private static func card(saying text: String) throws -> Card {
        try CardPressTestCards.card(#"{"id": "cost", "text": "\#(text)"}"#, size: "[20, 20]")
    }

    private func replaceNote(with text: String) throws {
        let plain = PNGNote.removed(from: recorded)
        let pieces = [Array(plain.dropLast(12)), Array(plain.suffix(12))]
        try recorder.folder.write("a.png", PNGNote.adding(Array(text.utf8), to: pieces).flatMap { $0 })
    }

    @Test func aDescribedGoldenPassesWithoutBeingDecoded() throws {
        #expect(FaceDescription(inPNG: recorded) != nil)
        #expect(try recorder.check(Self.card(saying: "2")).message == "matches")
        #expect(try recorder.folder.run("pngcheck a.png").status == 0)
    }

    @Test func itHoldsNoFolder() throws {
        let elements = """
            {"image": "\(samples)/badge.svg#star", "mask": "\(samples)/halves.jpg"},
            {"text": "<img src='\(samples)/halves.jpg'><span font='\(samples)/block.ttf'>A</span>:x:", "markup": true},
            {"textFont": ["\(samples)/block.ttf", "serif"], "elements": [{"text": "A"}]}
            """
        let keys = #""textFont": "\#(samples)/block.ttf", "icons": {":x:": "\#(samples)/quarters.jpg"}"#
        try recorder.record(CardPressTestCards.card(elements, keys: keys))
        let note = String(decoding: try #require(PNGNote.note(in: recorder.folder.read("a.png"))), as: UTF8.self)
        #expect(note.contains("badge.svg#star"))
        #expect(!note.contains("Samples"))
    }

    /// Each byte of the chunk in turn, but for the four that say which chunk it is.
    @Test func damageNeverDecidesAResult() throws {
        let start = PNGNote.removed(from: recorded).count - 12
        let offsets = Array(start..<start + 4) + stride(from: start + 8, to: recorded.count - 12, by: 23)
        for offset in offsets {
            var damaged = recorded
            damaged[offset] ^= 0x55
            try recorder.folder.write("a.png", damaged)
            #expect(try recorder.check(Self.card(saying: "2")).status == .passed)
            #expect(try recorder.check(Self.card(saying: "3")).status == .changed)
        }
    }

    @Test(arguments: [
        "", "[]", #"{"version": 1, "entries": []}"#,
        #"{"version": 2, "entries": [{"box": [0, 0, 20, 20, 0], "painted": [0, 0, 20, 20]}]}"#,
        #"{"version": 1, "entries": [{"box": [0, 0, 99, 99, 0], "painted": [0, 0, 1e300, -1e300]}]}"#,
        #"{"version": 1, "entries": [{"type": "text", "parent": 0, "box": [0, 0, 20, 20, 0], "painted": [0, 0, 1, 1]}]}"#,
    ])
    func aForeignDescriptionGivesWayToTheGuess(note: String) throws {
        try replaceNote(with: note)
        #expect(try recorder.check(Self.card(saying: "2")).status == .passed)
        #expect(try recorder.check(Self.card(saying: "3")).message.hasSuffix(#", under text "cost""#))
    }

    /// Goldens in users' repositories hold this form, so it must go on being understood.
    @Test func theFirstVersionIsRead() throws {
        try replaceNote(
            with: """
                {"version": 1, "entries": [
                  {"path": "", "box": [0, 0, 20, 20, 0], "painted": [0, 0, 20, 20],
                   "keys": {"size": "[20, 20]", "backgroundColor": "#ffffff"}},
                  {"type": "text", "id": "cost", "path": "elements[0]", "parent": 0, "box": [0, 0, 20, 20, 0],
                   "painted": [5, 3, 10, 13], "keys": {}, "text": "7", "fontSize": 16,
                   "fonts": [{"name": "Cabin-Regular", "fingerprint": ""}], "aLaterKey": 1}]}
                """)
        let changes = try recorder.check(Self.card(saying: "3")).comparison?.changes
        #expect(changes?.filter(\.isCause).map(\.description) == [#"text "cost": "7" → "3""#])
    }
}
