import CardPressSupport
import CardPressTestSupport
import Testing

struct FilePathTests {
    @Test(arguments: [
        ("art/fox.PNG", "art", "fox", "png"),
        ("fox.tar.gz", ".", "fox.tar", "gz"),
        ("/fox", "/", "fox", ""),
        ("../a/../fox.png", "../a/..", "fox", "png"),
        ("./fox.png", ".", "fox", "png"),
        (".hidden", ".", ".hidden", ""),
        ("~/~$book.xlsx", "~", "~$book", "xlsx"),
        ("50% #1?/é%20猫.json", "50% #1?", "é%20猫", "json"),
    ])
    func pathsAreTakenApartAsTyped(path: String, folder: String, stem: String, suffix: String) {
        #expect(FilePath.folder(of: path) == folder)
        #expect(FilePath.stem(of: path) == stem)
        #expect(FilePath.suffix(of: path) == suffix)
    }

    @Test func aFolderHasNoSuffix() {
        #expect(FilePath.suffix(of: "cards.png/") == "")
    }

    @Test(arguments: [(".", "a", "a"), ("d", "a", "d/a"), ("d/", "../a", "d/../a"), ("d", "/a", "/a")])
    func joining(folder: String, path: String, joined: String) {
        #expect(FilePath.join(folder, path) == joined)
    }

    @Test(arguments: [
        ("link/new/a.png", "real/inner/new/a.png"),
        ("link/../a.png", "real/a.png"),
        ("new/./../link/a.png", "real/inner/a.png"),
    ])
    func linksAreFollowedInPathsThatDoNotExist(path: String, resolved: String) throws {
        let folder = try TemporaryFolder(["real/inner/file": ""])
        try folder.link("link", to: "real/inner")
        #expect(FilePath.resolved(folder[path]) == FilePath.resolved(folder.path) + "/" + resolved)
    }

    @Test(arguments: [
        (" ../up ", "---up"),
        ("a/b:c\n*d", "a-b-c--d"),
        ("CON", "CON-"),
        ("lpt1", "lpt1-"),
        ("con.txt", "con-.txt"),
        ("Aux .tar.gz", "Aux -.tar.gz"),
        ("COM².x", "COM²-.x"),
        ("conout$", "conout$-"),
        ("console.txt", "console.txt"),
        ("a\u{9B}b", "a-b"),
        (String(repeating: "猫", count: 100), String(repeating: "猫", count: 66)),
    ])
    func namesAreMadeSafe(name: String, safe: String) {
        #expect(FilePath.safeName(name) == safe)
    }

    @Test(arguments: [("a b#?%é.png", "a%20b%23%3F%25%C3%A9.png"), ("script:x.png", "script%3Ax.png")])
    func aLinkIsNeverMoreThanAName(name: String, link: String) {
        #expect(FilePath.link(to: name) == link)
    }
}
