import CardPressSupport
import CardPressTestSupport
import Testing

struct OutputFileTests {
    @Test func aFileIsReplacedOnlyOnCommit() throws {
        let folder = try TemporaryFolder(["a": "old"])
        let file = try OutputFile(folder["a"])
        try file.append("new")
        #expect(try folder.text("a") == "old")

        try file.commit()
        #expect(try folder.text("a") == "new")
        #expect(try Files.names(in: folder.path).sorted() == ["a"])
    }

    @Test(arguments: ["600", "664", "440"])
    func aFileKeepsThePermissionsOfTheOneThatItReplaces(mode: String) throws {
        let folder = try TemporaryFolder(["a": "old"])
        try folder.run("chmod \(mode) a")
        try OutputFile.write("new", to: folder["a"])
        #expect(try folder.run("stat -c %a a; cat a").output == "\(mode)\nnew")
    }

    @Test func aFileThatIsNotCommittedLeavesNothing() throws {
        let folder = try TemporaryFolder()
        try OutputFile(folder["a"]).append("new")
        #expect(try Files.names(in: folder.path).sorted().isEmpty)
    }

    @Test func largeAndSmallPiecesKeepTheirOrder() throws {
        let folder = try TemporaryFolder()
        let pieces: [[UInt8]] = [[1], Array(repeating: 2, count: 9000), [3], [4]]
        try OutputFile.write(pieces, to: folder["a"])
        #expect(try folder.read("a") == pieces.flatMap { $0 })
    }

    @Test func aFolderThatCannotBeMadeIsExplained() throws {
        let folder = try TemporaryFolder(["a": ""])
        let expected = Failure(
            .fileError, "cannot make the folder \(folder["a/b"]): not a directory", hint: "check the path")
        #expect(throws: expected) { try Files.makeFolder(folder["a/b"]) }
    }

    @Test func aLinkThatLeadsNowhereTakesItsName() throws {
        let folder = try TemporaryFolder()
        try folder.link("a", to: "absent")
        #expect(Files.isTaken(folder["a"]))
    }

    /// A folder takes the second file's place once both are written.
    @Test(arguments: [["a": "old"], [:]])
    func filesAppearTogetherOrNotAtAll(before: [String: String]) throws {
        let folder = try TemporaryFolder(before)
        let stamp = FileStamp(folder["a"])
        do {
            let files = try ["a", "b"].map { try OutputFile(folder[$0]) }
            try folder.write("b/file", [])
            #expect(message { try OutputFile.commit(together: files) }.contains("cannot write \(folder["b"])"))
        }
        #expect(FileStamp(folder["a"]) == stamp)
        #expect(try Files.names(in: folder.path).sorted() == before.keys + ["b"])
    }

    @Test func filesThatAppearTogetherLeaveNothingElse() throws {
        let folder = try TemporaryFolder(["a": "old", "b": "old"])
        try OutputFile.commit(together: ["a", "b"].map { try OutputFile(folder[$0]) })
        #expect(try folder.text("a") + folder.text("b") == "")
        #expect(try Files.names(in: folder.path).sorted() == ["a", "b"])
    }

    @Test func whatAKilledRunLeftIsRemovedAndWhatALiveOneHoldsIsNot() throws {
        let folder = try TemporaryFolder([".cardpress-dead.tmp": "", ".cardpress-live.tmp": "", ".other.tmp": ""])
        let live = open(folder[".cardpress-live.tmp"], O_RDWR | O_CLOEXEC)
        defer { close(live) }
        try #require(flock(live, LOCK_EX) == 0)

        try OutputFile.write("", to: folder["a"])
        #expect(try Files.names(in: folder.path).sorted() == [".cardpress-live.tmp", ".other.tmp", "a"])
    }
}
