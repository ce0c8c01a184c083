import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// The folders `old` and `new` have a picture that is the same, one that differs, and one each that the other lacks.
struct FolderDiffTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder(["old/notes.txt": "", "new/.hidden/a.png": ""])
        for name in ["old/same.png", "new/same.png", "old/gone.png", "new/sub/added.png"] {
            try folder.write(name, Bitmap.noise.png())
        }
        try folder.write("old/sub/b.jpg", sample("halves.jpg"))
        try folder.write("new/sub/b.jpg", sample("quarters.jpg"))
    }

    @Test func eachPathIsComparedAndOneOnOneSideOnlyFails() throws {
        let run = try folder.run("cardpress diff old new --json --report r")
        #expect(run.status == 1)
        #expect(try run.json().ofEachCard("name") == ["same.png", "sub/added.png", "sub/b.jpg", "gone.png"])
        #expect(try run.json().ofEachCard("status") == ["passed", "missing", "changed", "unused"])
        #expect(try run.json()["failed"]?.text == "3")
        #expect(try folder.bitmap("r/difference/sub/b.jpg.png")[2, 14] == .red)
    }

    @Test func anUpdateCopiesAndOnlyPruningDeletes() throws {
        #expect(try folder.run("cardpress diff old new --update").status == 1)
        #expect(try folder.read("old/sub/b.jpg") == sample("quarters.jpg"))
        #expect(folder.list("old") == ["gone.png", "notes.txt", "same.png", "sub"])

        #expect(try folder.run("cardpress diff old new --update --prune").status == 0)
        #expect(folder.list("old") == ["notes.txt", "same.png", "sub"])
    }

    @Test(arguments: [
        ("a.HEIC", "turned.heic", "translucent.heic"), ("a.avif", "turned.avif", "display-p3-ten-bit.avif"),
    ])
    func photosOfAPhoneAreComparedToo(name: String, old: String, new: String) throws {
        try folder.write("one/" + name, sample(old))
        try folder.write("two/" + name, sample(new))
        let run = try folder.run("cardpress diff one two --json --report r")
        #expect(try run.json().ofEachCard("status") == ["changed"])
        #expect(folder.list("r/actual") == [name == "a.avif" ? name : name + ".png"])
    }

    @Test(arguments: [("GIF89a one", "passed"), ("GIF89a two", "error")])
    func aPairThatCannotBeDecodedPassesOnlyIfItIsTheSame(content: String, status: String) throws {
        try folder.write("one/a.gif", "GIF89a one".utf8)
        try folder.write("two/a.gif", content.utf8)
        #expect(try folder.run("cardpress diff one two --json").json().ofEachCard("status") == [status])
    }

    @Test func anUpdateMakesTheExpectedFolder() throws {
        #expect(try folder.run("cardpress diff first new").status == 2)
        #expect(try folder.run("cardpress diff first new --update && cardpress diff first new").status == 0)
    }

    @Test func equalFilesAreNotDecodedAndADamagedOneIsNotRecorded() throws {
        let run = try folder.run(
            "echo x | tee old/same.png new/same.png new/sub/b.jpg; cardpress diff old new --update")
        #expect(!run.errors.contains("same.png"))
        #expect(run.errors.contains("new/sub/b.jpg is not a PNG"))
        #expect(try folder.read("old/sub/b.jpg") == sample("halves.jpg"))
    }

    @Test func anEmptyFolderFailsAndPrunesNothing() throws {
        #expect(try folder.run("mkdir none; cardpress diff old none --update --prune").status == 1)
        #expect(folder.list("old").contains("same.png"))
    }

    @Test func neitherLinksNorTheOtherFolderAreEntered() throws {
        let run = try folder.run("mv old new/goldens; ln -s .. new/sub/up; cardpress diff new/goldens new --json")
        #expect(try run.json().ofEachCard("name") == ["same.png", "sub/added.png", "sub/b.jpg", "gone.png"])
    }

    @Test(arguments: [
        ("true", ". new --update"), ("true", "old old --update --prune"), ("mv old new", "new/old new --update"),
        ("mv old/sub far; ln -s ../far old/sub", "old new --update"),
        ("mv new/sub far; ln -s ../far new/sub", "old new --update --prune"),
        ("rm new/same.png new/sub/b.jpg", "old new --update --prune"),
    ])
    func foldersThatAreNotGoldensAndTheirPicturesAreNotChanged(setUp: String, words: String) throws {
        let listing = "find . -type f ! -name '.std*' -exec cksum {} + | sort"
        let before = try folder.run(setUp + "; " + listing).output
        #expect(try folder.run("cardpress diff " + words).status == 2)
        #expect(try folder.run(listing).output == before)
    }

    @Test func aDeletionIsToldEvenInAQuietRun() throws {
        #expect(try folder.run("cardpress diff old new --update --prune -q").errors == "gone.png: deleted\n")
    }

    @Test(arguments: [
        "old new --report new/r", "r/actual new --update --report r", "old new --junit old/same.png",
        "old new -o d.png", "old new/same.png", "old/same.png new/same.png --update", "old new --junit a --markdown a",
    ])
    func whatCouldHarmOrMisleadIsRefused(words: String) throws {
        #expect(try folder.run("cardpress diff " + words).status == 2)
        #expect(folder.list() == ["new", "old"])
    }
}
