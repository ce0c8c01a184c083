import CardPressSupport
import CardPressTestSupport
import Testing

struct FileSourceTests {
    let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder([
            "in/fox.png": "fox", "in/card10": "", "in/card2": "", "in/.hidden": "", "inner": "x",
        ])
        try folder.link("in/up", to: "..")
    }

    @Test func aFileInsideTheRootIsRead() throws {
        let file = try FileSource(root: folder["in"]).open(folder["in/fox.png"], as: .image)
        #expect(try file.bytes() == Array("fox".utf8))
    }

    @Test(arguments: ["inner", "in/../inner", "in/up/inner", "in/up/absent"])
    func nothingOutsideTheRootIsLetIn(path: String) {
        let files = FileSource(root: folder["in"])
        #expect(message { try files.open(folder[path], as: .image) }.contains("outside the root"))
    }

    @Test func aNameThatWasMeantFromTheRootIsToldWherePathsStart() {
        let files = FileSource(root: folder["in"])
        #expect(message { try files.open("fox.png", as: .image) }.contains("a relative path starts at"))
    }

    @Test func theRootDoesNotBindTheUser() throws {
        let files = FileSource(root: folder["in"])
        #expect(try files.openInput(folder["inner"]).bytes().count == 1)
        #expect(try files.unconfined.open(folder["inner"], as: .font).bytes().count == 1)
    }

    @Test func onlyFontsMayBeAFolder() throws {
        #expect(try FileSource().open(folder["in"], as: .font).stamp?.isFolder == true)
        #expect(message { try FileSource().open(folder["in"], as: .data) }.contains("is not a file"))
    }

    @Test(arguments: [
        ("in/fox.jpeg", "in/fox.png?"), ("in/fxo.png", "in/fox.png?"), ("none/fox.png", "there is no folder"),
        (#"in\fox.png"#, "with /"), ("in/elephant.webp", "check the name"),
    ])
    func aMissingFileIsExplained(path: String, hint: String) {
        #expect(FileSource().hint(forMissing: folder[path]).contains(hint))
    }

    @Test func foldersAreListedInNaturalOrder() throws {
        let names = try FileSource().paths(in: folder["in"]).map(FilePath.name)
        #expect(names == ["card2", "card10", "fox.png", "up"])
    }

    @Test func theLogHoldsWhatWasFoundAndWhatWasMissed() throws {
        let log = FileLog()
        let files = FileSource(log: log)
        _ = try files.open(folder["in/fox.png"], as: .image)
        _ = try? files.unconfined.open(folder["absent"], as: .font)

        #expect(log.entries.mapValues { $0?.size } == [folder["in/fox.png"]: 3, folder["absent"]: nil])

        #expect(log.removeChanged().isEmpty)
        try folder.write("absent", "now".utf8)
        #expect(Array(log.removeChanged().keys) == [folder["absent"]])
        #expect(log.entries[folder["absent"]] == nil)
    }
}
