import CardPressTesting
import Testing

struct TextTests {
    func set(_ keys: String, in box: String = "[100, 100]", using renderer: Renderer = renderer) throws -> (
        size: Double, lines: Int, fonts: [String], isCut: Bool
    ) {
        let text = try #require(
            renderer.engine.layOut(card("{\(keys)}", size: box), options: renderer.options).drawing.elements[0].placed
                .text)
        return (text.fontSize, text.lineCount, text.fonts.map(\.names.postScript), text.isCut)
    }

    let block = #""textFont": "block.ttf""#

    @Test func oneLineFitsExactlyAndIsCentred() throws {
        #expect(abs(try set(#""text": "AAA", \#(block)"#).size - 100 / 3) < 1e-6)
        #expect(try draw(#"{"text": "AA", \#(block)}"#).box() == [0, 25, 75, 50])
        #expect(try set(#""text": "A", "fontSize": 30, \#(block)"#).size == 30)
    }

    @Test func bothAxesAreFitted() throws {
        let text = try set(#""text": "a\nb\nc\nd\ne", "lineHeight": 1.25, "fontSize": 40"#)
        #expect(abs(text.size - 16) < 1e-6 && text.lines == 5 && !text.isCut)
    }

    @Test(arguments: 1...12) func theSizeIsTheLargestThatFits(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let words = (0..<Int.random(in: 2...25, using: &random)).map { _ in
            String(repeating: "m", count: .random(in: 1...7, using: &random))
        }
        let (text, box) = (
            #""text": "\#(words.joined(separator: " "))""#, "[400, \(Int.random(in: 150...400, using: &random))]"
        )
        let best = try set(text, in: box)
        let larger = try set(text + #", "fontSize": \#(best.size + 1.0 / 64), "minFontSize": 9999"#, in: box)
        #expect(!best.isCut && (larger.isCut || larger.lines > best.lines || best.lines == 1))
    }

    @Test(arguments: [("left", "top", [0, 0]), ("trailing", "bottom", [80, 80]), ("center", "center", [40, 40])])
    func alignment(across: String, down: String, corner: [Int]) throws {
        #expect(
            try draw(
                #"{"text": "A", "fontSize": 20, "alignment": "\#(across)", "verticalAlignment": "\#(down)", \#(block)}"#
            ).box() == corner + [10, 20])
    }

    @Test func spacingJustificationAndOutline() throws {
        #expect(try draw(#"{"text": "AA", "fontSize": 20, "letterSpacing": 1, \#(block)}"#).box() == [20, 40, 50, 20])
        #expect(
            try draw(#"{"text": "A A AAAA", "fontSize": 20, "alignment": "justified", \#(block)}"#).box() == [
                0, 30, 90, 40,
            ])
        #expect(
            try draw(#"{"text": "A", "fontSize": 20, "border": {"width": 4}, \#(block)}"#).box() == [36, 36, 18, 28])
    }

    @Test func wordsSplitOnlyAtTheSmallestSizeAndThenTheTextIsCut() throws {
        let split = try set(#""text": "AAAAAAAAAA", "minFontSize": 20, \#(block)"#)
        #expect(split.size == 20 && split.lines == 2 && !split.isCut)
        let long = try card(
            #"{"id": "rules", "text": "one two three four five six", "minFontSize": 20, "lineLimit": 2}"#)
        #expect(
            renderer.check(long).map(\.message) == [
                #"text "rules": "one two three four five six" does not fit and is cut"#
            ])
        expectGolden(long, named: "ellipsis")
    }

    @Test func decomposedAccentsAndSoftHyphensChangeNothing() throws {
        #expect(try draw(#"{"text": "E\u0301lan"}"#) == draw(#"{"text": "\u00c9lan"}"#))
        #expect(
            try draw(#"{"text": "l\u00adl", "letterSpacing": 0.5, "fontSize": 20}"#)
                == draw(#"{"text": "ll", "letterSpacing": 0.5, "fontSize": 20}"#))
    }

    @Test func theEllipsisLooksLikeTheTextBeforeIt() throws {
        let shown = try draw(#"{"text": "<span color=red>A</span>\nb\nc", "markup": true, "lineLimit": 2}"#)
        let ink = shown.box { $0 == red }
        #expect(ink[1] + ink[3] <= 50)
    }

    @Test func glyphsPiledOnOneSpotDrawAsOne() throws {
        let pile = { (count: Int) in
            #"{"text": "\#(String(repeating: "A", count: count))", "fontSize": 40, "letterSpacing": -1, \#(block)}"#
        }
        #expect(try draw(pile(9000)) == draw(pile(1)))
    }

    @Test func aLineHigherThanItsBoxIsNotCalledCut() throws {
        let tall = try card(#"{"text": "i", "minFontSize": 100}"#)
        #expect(renderer.check(tall).map { $0.message.contains("larger than its box") } == [true])
    }

    @Test func rightToLeftRunsAreReordered() throws {
        let shown = try draw(#"{"text": "abc <span color=red>א</span>בג", "markup": true}"#, size: "[300, 80]")
        let (alef, others) = (shown.box { $0 == red }, shown.box { $0 == black })
        #expect(alef[0] >= others[0] + others[2])
        #expect(try draw(#"{"text": "שלום", "fontSize": 20, "alignment": "leading"}"#).box()[0] > 50)
    }

    @Test func arabicLettersJoin() throws {
        func gaps(_ word: String) throws -> Int {
            let shown = try draw(#"{"text": "\#(word)"}"#, size: "[300, 150]")
            let ink = shown.box()
            return (ink[0]..<ink[0] + ink[2]).count { x in (0..<150).allSatisfy { shown[x, $0].x > 8 } }
        }
        #expect(try gaps("سلم") == 0 && gaps("س\u{200C}ل\u{200C}م") > 0)
    }

    @Test func bundledScriptsLookRight() throws {
        expectGolden(try card(#"{"text": "سلام עולם\nहिन्दी น้ำ\nΑθήνα Київ ♠⚄"}"#, size: "[240, 140]"), named: "scripts")
    }

    @Test func ideographsBreakWithoutSpaces() throws {
        let system = try Renderer()
        let text = try set(#""text": "一二三四五六七八九十", "fontSize": 20"#, using: system)
        #expect(text.size == 20 && text.lines == 2)
        let stop = try system.bitmap(
            card(#"{"text": "一二三四五<span color=red>。</span>", "markup": true, "fontSize": 20, "alignment": "left"}"#))
        #expect(stop.box { $0.x > $0.y &+ 40 && $0.y < 200 }[0] >= 20)
    }

    @Test(arguments: [("ja", "jp"), ("zh-Hans", "sc"), ("zh-TW", "tc"), ("ko", "kr")])
    func languagePicksLetterForms(language: String, region: String) throws {
        #expect(
            try set(#""text": "直", "language": "\#(language)""#, using: Renderer()).fonts == [
                "NotoSansCJK\(region)-Regular"
            ])
    }

    @Test(arguments: ["👋🏿", "🇯🇵", "👨‍👩‍👧", "1️⃣"]) func anEmojiSequenceIsOnePicture(emoji: String) throws {
        let layout = try renderer.engine.layOut(card(#"{"text": "\#(emoji)"}"#), options: renderer.options)
        #expect(layout.drawing.list.items.map(\.showsPicture) == [true] && layout.diagnostics.isEmpty)
    }

    @Test func unknownFontsAndCharactersWarn() throws {
        let box = try Sandbox(["note.json": #"{"elements": [{"text": "a直", "textFont": "NoSuchFont"}]}"#])
        let run = try box.run("cardpress render note.json --no-system-fonts")
        #expect(
            run.status == 0
                && run.errors.contains(#"warning: card "note": text elements[0]: unknown font "NoSuchFont""#)
                && run.errors.contains("U+76F4"))
        #expect(try box.run("cardpress render note.json --strict -o strict").status == 1 && box.list("strict").isEmpty)
    }

    @Test(arguments: [
        ("Gill Sans", "Cabin-Regular"), ("gill sans bold", "Cabin-Bold"), ("Cabin Bold Italic", "Cabin-BoldItalic"),
        ("monospace", "CourierPrime-Regular"), ("San Fransisco", "Inter-Regular"),
        ("Cochin-BoldItalic", "NotoSerif-BoldItalic"),
    ])
    func namesFindTheirFonts(name: String, font: String) throws {
        #expect(try set(#""text": "a", "textFont": "\#(name)""#).fonts == [font])
    }

    @Test(arguments: [
        ("Block Web", 50), ("BlockTwo-Regular", 50), ("Block Variable", 50), ("Block Variable Bold", 80),
        ("Block Variable Black", 100),
    ])
    func userFontsOfEveryKind(name: String, width: Int) throws {
        let card = try card(#"{"text": "A", "textFont": "\#(name)"}"#, #""backgroundColor": "white", "fonts": ["."]"#)
        #expect(try renderer.check(card).isEmpty && renderer.bitmap(card).box() == [0, 0, width, 100])
    }

    @Test func aDamagedFontIsAnError() {
        #expect(
            message { try renderer.png(card("", #""fonts": ["halves.jpg"]"#)) }.contains(
                "halves.jpg is damaged or not a font"))
    }

    @Test func iconsScaleWithTheText() throws {
        let shown = try renderer.bitmap(
            card(#"{"text": ":x:", "fontSize": 20}"#, #""backgroundColor": "white", "icons": {":x:": "halves.jpg"}"#))
        #expect(shown.box { $0.y < 128 }.suffix(2) == [40, 20])
    }

    @Test(arguments: [
        ("<blink>a", "unknown tag <blink>"), ("<b>a", "never closed"), ("a</i>", "does not close"),
        ("<span color=rde>a</span>", #"did you mean "red""#),
    ])
    func markupMistakesWarn(text: String, problem: String) throws {
        #expect(
            renderer.check(try card(#"{"text": "\#(text)", "markup": true}"#)).first?.description.contains(problem)
                == true)
    }
}
