import CardPressSupport
import CardPressTestSupport
import Testing

struct BackTests {
    static let front = """
        {"name": "A", "size": "poker", "dpi": 72, "language": "ja", "fonts": ["f.ttf"],
         "icons": {":a:": "a.png", ":b:": "b.png"}, "elements": [], "back": "backs/b.json"}
        """

    @Test func aBackInheritsWhatItDoesNotSet() throws {
        let back = #"{"dpi": 100, "icons": {":b:": "own.png"}, "elements": [{"text": ":a::b:"}]}"#
        let opened = try Opened("a.json", among: ["a.json": Self.front, "backs/b.json": back])
        let face = try #require(opened.cards.first?.back)

        #expect(face.card.size == .poker)
        #expect(face.card.dpi == 100)
        #expect(face.textKeys.map(\.language) == ["ja"])
        #expect(opened.neededPaths == [["f.ttf", "backs/b.json", "f.ttf", "a.png", "backs/own.png"]])
    }

    @Test(arguments: [
        ([:], "a.json:2:69: error: no back at backs/b.json"),
        (["backs/b.json": "{"], "backs/b.json:1:2: error"),
    ])
    func aBadBackFailsItsCard(files: [String: String], problem: String) throws {
        let opened = try Opened("a.json", among: files.merging(["a.json": Self.front]) { own, _ in own })
        #expect(opened.messages.map { $0.hasPrefix(problem) } == [true])
    }

    @Test(arguments: [#""back": "../b.json""#, #""data": "../d.csv""#])
    func theRootHoldsBacksAndData(key: String) throws {
        let folder = try TemporaryFolder([
            "in/a.json": #"{"elements": [], \#(key)}"#, "b.json": #"{"elements": []}"#, "d.csv": "a\n1",
        ])
        #expect(Opened("in/a.json", in: folder, root: ".").messages == [])
        #expect(Opened("in/a.json", in: folder, root: "in").messages.map { $0.contains("outside the root") } == [true])
    }

    @Test(arguments: [("Same", ["Same", "Same"]), ("{{n}}", ["A", "B"])])
    func eachRecordGetsItsBack(text: String, words: [String]) throws {
        let opened = try Opened(
            template: #""name": "{{n}}", "elements": [], "back": "b.json""#,
            data: "n\nA\nB",
            and: ["b.json": #"{"elements": [{"text": "\#(text)"}]}"#])

        #expect(opened.cards.flatMap { $0.back?.words ?? [] } == words)
        #expect(opened.cards.map { $0.back?.card.name } == ["A", "B"])
    }

    @Test func aMistakeInABackWithoutPlaceholdersFailsEveryRecord() throws {
        let opened = try Opened(
            template: #""name": "{{n}}", "elements": [], "back": "b.json""#,
            data: "n\nA\nB",
            and: ["b.json": #"{"backgroundColor": "rde"}"#])
        let problem = #"b.json:1:21: error: backgroundColor: "rde" is not a colour; did you mean "red"?"#

        #expect(opened.messages == [problem, problem])
    }

    @Test func theSourceDigestCoversTheBackFile() throws {
        let digests = try ["red", "red", "blue"].map { color in
            let files = ["a.json": Self.front, "backs/b.json": #"{"backgroundColor": "\#(color)"}"#]
            return try Opened("a.json", among: files).cards[0].sourceDigest()
        }
        #expect(digests[0] == digests[1])
        #expect(digests[0] != digests[2])
    }
}
