import CardPressSupport
import CardPressTestSupport
import Testing

/// Names whose bytes are not those that a card or a user gives.
struct FileNameTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    private func write(_ name: String) throws {
        try Files.makeFolder(FilePath.folder(of: folder[name]))
        try OutputFile.write("content", to: folder[name])
    }

    @Test(arguments: [
        ("e\u{301}pe\u{301}e.png", "\u{E9}p\u{E9}e.png"),
        ("\u{E9}p\u{E9}e.png", "e\u{301}pe\u{301}e.png"),
        ("f\u{E9}e/e\u{301}.png", "fe\u{301}e/\u{E9}.png"),
        ("\u{1112}\u{1161}\u{11AB}.png", "\u{D55C}.png"),
        ("\u{30AB}\u{3099}.png", "\u{30AC}.png"),
        ("\u{EA}\u{301}.png", "\u{1EBF}.png"),
    ])
    func aFileIsFoundHoweverItsAccentsAreStored(stored: String, written: String) throws {
        try write(stored)
        let file = try FileSource().open(folder[written], as: .image)
        #expect(Array(file.path.utf8) == Array(folder[stored].utf8))
        #expect(try file.bytes() == Array("content".utf8))
    }

    @Test func theVerySameBytesWin() throws {
        try write("e\u{301}")
        try write("\u{E9}")
        for name in ["e\u{301}", "\u{E9}"] {
            #expect(Array(FileSource().storedPath(of: folder[name]).utf8) == Array(folder[name].utf8))
        }
    }

    @Test func anotherSpellingDoesNotLeadOutOfTheRoot() throws {
        try write("secret")
        try write("in/other")
        try folder.link("in/e\u{301}", to: "../secret")
        let files = FileSource(root: folder["in"])
        #expect(message { try files.open(folder["in/\u{E9}"], as: .image) }.contains("outside the root"))
    }

    @Test(arguments: [("dragon-wing.png", "dragon-wign.png"), ("dragon-wing.png", "xragon-wing.png")])
    func aSlipIsRecognisedAmongManyFiles(stored: String, written: String) throws {
        for number in 0..<300 {
            try write("\(["a", "m", "z"][number % 3])\(number).png")
        }
        try write(stored)
        #expect(FileSource().hint(forMissing: folder[written]) == "did you mean \(folder[stored])?")
    }
}
