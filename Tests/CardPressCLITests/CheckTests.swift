import CardPressTestSupport
import Testing

struct CheckTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder([
            "a.json": """
            {"size": [200, 100], "elements": [
              {"text": "Hi", "textFont": "Papyrus", "fontSize": 10,
               "transform": {"offset": [10, 0], "size": [40, 20]}}]}
            """
        ])
    }

    @Test func theJSONHasTheLayoutInThePicturesPixels() throws {
        let result = try folder.run("cardpress check a.json --json --scale 2").json()
        let element = try #require(result[path: "cards.0.sides.0.elements.0"])
        #expect(element["box"]?.members?.map(\.key) == ["x", "y", "width", "height", "rotation"])
        #expect(element["box"]?.members?.map(\.value.text) == ["180", "80", "80", "40", "0"])
        #expect(element["font"]?.text == "NotoSerif-Regular")
        #expect(element["fontSize"]?.text == "20")
        #expect(element["lines"]?.text == "1")
        #expect(folder.list() == ["a.json"])
    }

    @Test func theListingHasALineForEachElement() throws {
        let run = try folder.run("cardpress check a.json")
        #expect(run.output == "a: 200×100\n  text elements[0]: 40×20 at 90,40, NotoSerif-Regular 10 px, 1 line\n")
        #expect(run.errors == "Checked 1 card: no problems\n")
    }

    @Test func aGroupIsListedBeforeItsChildrenWithBoxesOnThePicture() throws {
        let nested = try TemporaryFolder([
            "a.json": """
            {"size": [200, 100], "textFont": "\(samples)/block.ttf", "lineHeight": 1, "elements": [
              {"transform": {"rotation": 90}, "elements": [
                {"text": "A", "fontSize": 10, "transform": {"offset": [20, 0], "size": [40, 20], "rotation": 30}}]}]}
            """
        ])
        let result = try nested.run("cardpress check a.json --json").json()
        let group = try #require(result[path: "cards.0.sides.0.elements.0"])
        let text = try #require(result[path: "cards.0.sides.0.elements.1"])
        #expect(group["type"]?.text == "group")
        #expect(text["path"]?.text == "elements[0].elements[0]")
        #expect(text["box"]?.members?.map(\.value.text) == ["80", "60", "40", "20", "120"])
        #expect(text["textBox"]?.members?.map(\.value.text) == ["95", "65", "10", "10", "120"])
    }

    @Test func aQuietCheckListsNothing() throws {
        #expect(try folder.run("cardpress check a.json --quiet").output.isEmpty)
    }

    @Test func collidingNamesFailTheCheck() throws {
        let run = try deckFolder(rows: "n,t\nElf,x\nelf,y").run("cardpress check deck")
        #expect(run.status == 1)
        #expect(run.errors.contains("would both be written to"))
    }
}
