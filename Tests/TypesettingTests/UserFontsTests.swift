import CardPressSupport
import CardPressTestSupport
import CardPressTypesetting
import Testing

struct UserFontsTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    private func families(at path: String, files: FileSource = FileSource()) throws -> [String] {
        try UserFonts(at: path, files: files).entries.map(\.names.family)
    }

    @Test(arguments: [
        ("block.ttf", ["Block Plain"]), ("block.woff", ["Block Web"]), ("block.ttc", ["Block One", "Block Two"]),
    ])
    func aFileGivesEachOfItsFonts(file: String, expected: [String]) throws {
        #expect(try families(at: samples + "/" + file) == expected)
    }

    @Test func aVariableFontGivesEachStandardWeightOnItsAxis() throws {
        let styles = try sampleFonts("block-variable.ttf").map(\.names.style)
        #expect(styles == ["Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black"])
    }

    @Test(arguments: [
        ("Block Web", 0.5), ("BlockTwo-Regular", 0.5), ("Block Variable", 0.5), ("Block Variable Bold", 0.8),
        ("Block Variable Black", 1), ("Block Slanted", 0.5), ("Block Slanted Italic", 0.7),
    ])
    func everyKindOfFontIsDrawn(name: String, barWidth: Double) throws {
        let fonts = FontSet(user: try sampleFonts("."), usesSystem: false)
        let font = try #require(fonts.face(named: name))
        var text = StyledText(font: font)
        text.add("A", font: font)
        #expect(try text.placed(fonts: fonts).firstOutlineBounds().size.tidied == [barWidth, 1])
    }

    @Test func theUsersFaceHidesABundledOneOfTheSameName() throws {
        let path = project + "/Fonts/Cabin-Regular.otf"
        let fonts = FontSet(user: try UserFonts(at: path, files: FileSource()).entries, usesSystem: false)
        #expect(fonts.face(named: "Cabin")?.source == .user)
        #expect(fonts.all.first?.path == path)
    }

    @Test func aFolderIsSearchedBreadthFirstAndEachFolderOnce() throws {
        try folder.write("a/deep.woff", sample("block.woff"))
        try folder.write("b.TTF", sample("block.ttf"))
        try folder.write(".hidden.ttf", sample("block.ttf"))
        try folder.write("notes.txt", "not a font".utf8)
        try folder.link("a/loop", to: folder.path)
        #expect(try families(at: folder.path) == ["Block Plain", "Block Web"])
    }

    @Test func aDamagedFontInAFolderIsPassedOver() throws {
        try folder.write("a.ttf", "not a font".utf8)
        try folder.write("b.ttf", sample("block.ttf"))
        let fonts = try UserFonts(at: folder.path, files: FileSource())
        #expect(fonts.entries.count == 1)
        #expect(fonts.problems.map(\.cause) == ["\(folder["a.ttf"]) is damaged or not a font"])
    }

    @Test(arguments: [("halves.jpg", "halves.jpg is damaged or not a font"), ("absent.ttf", "no font at")])
    func aNamedFileThatIsNoFontFails(file: String, cause: String) {
        #expect(message { try sampleFonts(file) }.contains(cause))
    }

    @Test func linksOutOfTheRootAreNotFollowed() throws {
        try folder.write("outside/font.ttf", sample("block.ttf"))
        try folder.write("root/own.woff", sample("block.woff"))
        try folder.link("root/folder", to: folder["outside"])
        try folder.link("root/link.ttf", to: folder["outside/font.ttf"])
        let fonts = try UserFonts(at: folder["root"], files: FileSource(root: folder["root"]))
        #expect(fonts.entries.map(\.names.family) == ["Block Web"])
        #expect(fonts.problems.map(\.cause) == ["the font \(folder["root/link.ttf"]) is outside the root folder"])
    }

    @Test func fontsAndFoldersAreLoggedAndOtherFilesAreNot() throws {
        try folder.write("a/font.ttf", sample("block.ttf"))
        try folder.write("picture.png", [])
        let log = FileLog()
        _ = try families(at: folder.path, files: FileSource(log: log))
        #expect(log.entries.keys.sorted() == [folder.path, folder["a"], folder["a/font.ttf"]])
    }

    @Test func theDigestFollowsTheBytesAndNotThePath() throws {
        try folder.write("one.ttf", sample("block.ttf"))
        try folder.write("same.ttf", sample("block.ttf"))
        try folder.write("other.ttf", sample("block-variable.ttf"))
        let digest = { (name: String) in try UserFonts(at: folder[name], files: FileSource()).digest }
        #expect(try digest("one.ttf") == digest("same.ttf"))
        #expect(try digest("one.ttf") != digest("other.ttf"))
    }

    @Test(arguments: ["NotoSerif-Regular.ttf", "NotoSansThai-Bold.ttf", "Cabin-Regular.otf"], [10, 50, 90])
    func aFontThatIsCutShortFails(file: String, percent: Int) throws {
        let whole = try FileSource().openInput(project + "/Fonts/" + file).bytes()
        try folder.write(file, whole.prefix(whole.count * percent / 100))
        #expect(throws: Failure.self) { try families(at: folder[file]) }
    }
}
