import Support
import TestSupport
import Testing

struct OutputFileTests {
    @Test func aFileIsReplacedOnlyOnCommit() throws {
        let folder = try TemporaryFolder(["a": "old"])
        let file = try OutputFile(folder["a"])
        try file.append("new")
        #expect(try folder.text("a") == "old")

        try file.commit()
        #expect(try folder.text("a") == "new")
        #expect(try Files.list(folder.path, includingHidden: true) == ["a"])
    }

    @Test func aFileThatIsNotCommittedLeavesNothing() throws {
        let folder = try TemporaryFolder()
        try OutputFile(folder["a"]).append("new")
        #expect(try Files.list(folder.path, includingHidden: true).isEmpty)
    }

    @Test func largeAndSmallPiecesKeepTheirOrder() throws {
        let folder = try TemporaryFolder()
        let pieces: [[UInt8]] = [[1], Array(repeating: 2, count: 9000), [3], [4]]
        try OutputFile.write(pieces, to: folder["a"])
        #expect(try folder.read("a") == pieces.flatMap { $0 })
    }

    @Test func aFolderThatCannotBeMadeIsExplained() throws {
        let folder = try TemporaryFolder(["a": ""])
        let expected = Failure("cannot make the folder \(folder["a/b"]): not a directory", hint: "check the path")
        #expect(throws: expected) { try Files.makeFolder(folder["a/b"]) }
    }

    @Test func aLinkThatLeadsNowhereTakesItsName() throws {
        let folder = try TemporaryFolder()
        try folder.link("a", to: "absent")
        #expect(Files.isTaken(folder["a"]))
    }
}
