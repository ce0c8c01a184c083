import CardPressPages
import CardPressSupport
import CardPressTestSupport
import Testing

struct AssetsTests {
    @Test func pathsStartWithinTheFolder() {
        #expect(Set(Assets.files(in: "web").map(\.path)).isSuperset(of: ["gallery.js", "page.css", "report.html"]))
    }

    @Test func aStarterHasTheBytesOfItsExample() throws {
        let icon = try #require(Assets.files(in: "game").first { $0.path == "icons.svg" })
        #expect(try icon.bytes == Files.read(project + "/fixtures/game/icons.svg"))
    }

    @Test(arguments: ["", "we", "web/list.js"])
    func whatIsNoFolderHasNoFiles(name: String) {
        #expect(Assets.files(in: name).isEmpty)
    }
}
