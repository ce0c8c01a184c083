import CardPressFormats
import CardPressResolve
import CardPressSupport
import Testing

struct FlashcardTests {
    /// The prompt and the answer of each card.
    func sides(_ opened: Opened) -> [[String]] {
        opened.cards.map { $0.faces.compactMap(\.words.last) }
    }

    func anki(_ row: String, and files: [String: String] = [:]) throws -> Opened {
        let export = "#separator:tab\n#html:true\n#tags column:3\n" + row
        return try Opened("a.txt", among: files.merging(["a.txt": export]) { own, _ in own })
    }

    @Test(arguments: [
        ("a.json", #"[{"prompt": " uno ", "answer": "one <1>"}]"#),
        ("quizlet.txt", "uno\tone <1>\n"),
        ("t.csv", "Term,Definition\nuno,one <1>"),
        (
            "anki.txt",
            "#html:true\n#deck column:1\nSpanish\t<div><blink>uno</blink></div>[sound:a.mp3]\t\"one &lt;1&gt;<br>\"\n"
        ),
    ])
    func flashcardsNeedNoTemplate(name: String, text: String) throws {
        #expect(sides(try Opened(name, among: [name: text])) == [["uno", "one <1>"]])
    }

    @Test(arguments: ["up\tdown\nfront\tback\nin\tout", "Hund\tdog\nRücken\tspine, back\nEi\tegg"])
    func noQuizletRowIsTakenForAHeader(text: String) throws {
        #expect(try Opened("q.txt", among: ["q.txt": text]).cards.count == 3)
    }

    @Test(arguments: [
        ("es,en,n\nuno,one,1", "es", "{{en}} &lt;{{n}}>", ["uno", "one <1>"]),
        ("front,back\nuno,one", "back", nil, ["one", "uno"]),
        ("question,answer\nuno,one", "Answer", nil, ["one", "uno"]),
        ("word,definition\nuno,one", "definition", nil, ["one", "uno"]),
        ("uno\tone", "2", nil, ["one", "uno"]),
    ])
    func theSidesCanBeNamed(table: String, front: String, back: String?, expected: [String]) throws {
        var options = ReadingOptions()
        options.front = front
        options.back = back
        #expect(sides(try Opened("t.csv", among: ["t.csv": table], options: options)) == [expected])
    }

    @Test func unknownColumnsAskForTheFlags() throws {
        #expect(
            try Opened("t.csv", among: ["t.csv": "es,en\nuno,one"]).messages.map { $0.contains("Deck.Options.front") }
                == [true])
    }

    @Test func aRowWithABlankSideIsSkipped() throws {
        let opened = try Opened("t.csv", among: ["t.csv": "front,back\ndos, "])
        #expect(sides(opened) == [[]])
        #expect(opened.messages.map { $0.hasPrefix("t.csv:2: warning: the back is blank") } == [true])
    }

    @Test(arguments: [
        ("<p>a</p> <p> b</p><br><br><br>c", "a\nb\n\nc"),
        ("<strong>a<em>b</strong>c", "<b>a<i>b</i></b>c"),
        ("<font color=red>a</font><span style='x: 1; color: nope'>b", #"<span color="red">a</span>b"#),
        ("<span style='FONT-WEIGHT:700; font-style: italic'>a</span>", "<b><i>a</i></b>"),
        ("<b>a<span style='font-weight: normal'>b</span>c</b>", "<b>a</b>b<b>c</b>"),
        ("<div style='text-decoration: underline !important; color: white'>a</div>", "<u>a</u>"),
        ("a<div style='display: none'><div>b</div>c<img src='x'></div>d<p hidden>e<p>f", "ad\nf"),
        (
            "a<ol start=3>\u{20}<li>b<br>c</li><li><div>d</div></ol>e",
            #"a<ol start="3"><li>b<br>c</li><li>d</li></ol>e"#
        ),
        ("<b><ul><li>a<ol><li>b</ol></ul></b>", "<ul><li><b>a</b><ol><li><b>b</b></li></ol></li></ul>"),
        ("<li>a<li><i>b<li>c", "<ul><li>a</li><li><i>b</i></li><li><i>c</i></li></ul>"),
        ("<ol><li></li><li>a</li>b</ol>", "<ol><li></li><li>a<br>b</li></ol>"),
        ("a[anki:tts lang=en_US]b[/anki:tts]<audio src='a.mp3'>c</audio>", "a"),
        ("<style>p {}</style>a", "a"),
        ("a<span style='font-size: 0px'>b</span><span style='font-size: 0.5em'>c</span>", "ac"),
        ("<p style='font-size: 0'>a<span style='font-size: 9px'>b</span><span style='font-size: 2em'>c</span>", "b"),
        ("\"a<pre>if b:\n  <b>c</b>\n</pre>d\ne\"", "a\nif b:\n  <b>c</b>\nd e"),
        ("\"<div style='white-space: pre-wrap'>a\nb</div>\"", "a\nb"),
        ("<div dir='RTL'>CSS שלום</div>a", "\u{200F}CSS שלום\na"),
        ("<!--x-->dog<!-- <b>a > b</b> -->s", "dogs"),
        ("<!DOCTYPE html><?xml x?><title>t</title><![if x]>a<![endif]> <! b", "a &lt;! b"),
        ("<table><tr><td>ich</td><td>bin</td></tr><tr><th>du </th> <td></td><td>bist<td></table>", "ich bin\ndu bist"),
        ("<td><b>a</b></td><td><u>b</u></td>", "<b>a</b> <u>b</u>"),
        ("<dl><dt>a</dt><dd>b</dd></dl>", "a\nb"),
        ("<ruby>猫<rt>ねこ</rt></ruby>だ", "猫(ねこ)だ"),
        ("<ruby><rb>猫</rb><rp>（</rp><rt>ねこ</rt><rp>）</rp></ruby>", "猫(ねこ)"),
        ("<ruby>漢<rp>(<rt>かん<rp>)</rp>字<rt>じ</ruby><ruby>だ<rt></rt></ruby>", "漢(かん)字(じ)だ"),
    ])
    func ankisHTMLBecomesMarkup(html: String, markup: String) throws {
        let opened = try anki(html + "\tx\t")
        #expect(opened.cards.first?.front?.textKeys.map(\.text) == [markup])
        #expect(opened.cards.first?.front?.texts.flatMap(\.warnings) == [])
        #expect(opened.messages == [])
        #expect(opened.neededPaths == [[]])
    }

    @Test(
        arguments: [
            (#"\(a^<b>2</b>\)"#, "a formula"), (#"\[x\]"#, "a formula"), ("[$]x[/$]", "a formula"),
            ("[latex]x[/latex]", "a formula"), ("<anki-mathjax>x</anki-mathjax>", "a formula"),
            ("{{c1::image-occlusion:ellipse:left=.2}}", "an image occlusion"),
            ("<svg><circle r='1'/></svg>", "an inline SVG drawing"),
            ("a<video><source src='a.webm'></video>", "a video"),
            ("<span style='background-color: rgb(255, 255, 0)'>a</span>", "a highlight"),
            ("<ol type='a'><li>a</ol>", "a list's numbering"),
            ("<style>.a { display: none }</style>b<i class='a'>c</i>", "a style sheet that hides some of it"),
            (#"a \( b"#, nil), (#"<code>\(a\)</code>"#, nil), (#"a<!-- \(b\) --><i hidden>\(c\)</i>"#, nil),
            ("a<svg></svg><video></video><mark> </mark>", nil), ("<p style='background: #f8f9fa'>a", nil),
        ] as [(String, String?)])
    func whatCannotBeDrawnOfANoteIsALack(html: String, part: String?) throws {
        let lacks = try anki(html + "\tx\t").cards.flatMap(\.diagnostics).filter { $0.isLack && $0.code == .leftOut }
        #expect(lacks.map(\.message) == (part.map { ["the note has \($0), which cannot be drawn"] } ?? []))
    }

    @Test(arguments: [("#html:false\n", 1), ("", 0)])
    func aFormulaIsOneInAnyAnkiExportButNowhereElse(settings: String, lackCount: Int) throws {
        let opened = try Opened("a.txt", among: ["a.txt": settings + "a\t\\(b\\)\n"])
        #expect(opened.cards.flatMap(\.diagnostics).count(where: \.isLack) == lackCount)
    }

    @Test(arguments: [("a b", "Inter Bold"), ("<b>a</b> <b>b</b>", "Inter Bold"), ("a <b>b</b>", "Inter")])
    func aFrontIsBoldUnlessSomeOfItsWordsAre(html: String, font: String) throws {
        let text = try #require(anki(html + "\tx\t").cards.first?.front?.textKeys.first)
        #expect(text.textFont.names == [font])
    }

    @Test func ankisPicturesAndTagsAreFound() throws {
        let opened = try anki("<img src='é%20b.png'>\tx\tverbs easy", and: ["collection.media/é b.png": ""])
        #expect(opened.neededPaths == [["collection.media/é b.png"]])
        #expect(opened.cards.first?.front?.card.tags == ["verbs", "easy"])
    }

    @Test(arguments: [
        ("q <hr id=answer> a", "a"), ("<div>q</div><hr id='answer'>a", "a"), ("hint<hr id=answer>a", "hint\na"),
    ])
    func aQuestionThatTheBackRepeatsIsLeftOff(back: String, shown: String) throws {
        #expect(try anki("q\t\(back)\t").cards.first?.back?.words.last == shown)
    }

    @Test func aFieldOfHTMLIsHTMLInTwoBracesToo() throws {
        var options = ReadingOptions()
        options.back = "{{2}}!"
        let opened = try Opened("a.txt", among: ["a.txt": "#separator:tab\n#html:true\nq\t<b>a</b>"], options: options)
        #expect(opened.cards.first?.back?.words.last == "a!")
    }

    @Test func aPictureMayBeInTheNoteItself() throws {
        let front = try anki("<img src='data:image/png;base64,AQID'>\tx\t").cards.first?.front
        #expect(front?.card.elements.last?.content == .image(ImageElement(.bytes([1, 2, 3]))))
    }

    @Test func aNamedEncodingHoldsForJSONFlashcardsButNotForCards() {
        var options = ReadingOptions()
        options.encoding = "shift_jis"
        func words(_ bytes: [UInt8]) -> [String]? {
            let file = DeckFile("a.json", content: Blob(bytes), options: options, files: FileSource())
            return file.pendingCards().next()?.resolve().front?.words
        }

        // The second byte of this character is a backslash in ASCII.
        #expect(words(Array(#"[{"answer": "a", "prompt": ""#.utf8) + [0x95, 0x5C] + Array(#""}]"#.utf8)) == ["表"])
        #expect(words(Array(#"[{"elements": [{"text": "é"}]}]"#.utf8)) == ["é"])
    }

    @Test func ankisTagsLineTagsEveryCard() throws {
        let opened = try anki("#tags:verbs es\nir\tgo\thard es\nver\tsee")
        #expect(opened.cards.map(\.front?.card.tags) == [["hard", "es", "verbs"], ["verbs", "es"]])
    }

    @Test(arguments: [
        ("\"to be\tsein\ninch\t5\"\n", [["\"to be", "sein"], ["inch", "5\""]]),
        ("a\t\"one\nb\"\ttwo\nc\tthree", [["a", "\"one"], ["b\"", "two"], ["c", "three"]]),
        ("\"a\tb\"\nc\td", [["\"a", "b\""], ["c", "d"]]),
        ("\"Hi,\" I said\t\"x\n", [["\"Hi,\" I said", "\"x"]]),
        ("a\tone\r\ntwo\r\n\r\nthree\r\n\r\nb\tfour\r\nfive\r\n", [["a", "one\ntwo\n\nthree"], ["b", "four\nfive"]]),
        ("a\tb\n\"c\"\n\"d\ne\"\tf", [["a", "b\n\"c\""], ["d\ne", "f"]]),
        ("a\tb\t\nc\td\t", [["a", "b"], ["c", "d"]]),
        ("a\tone, two\nthree, four", [["a", "one, two\nthree, four"]]),
        ("\"a\"\t\"one\n\"\"two\"\"\"\n\"b\tc\"\td", [["a", "one\n\"two\""], ["b\tc", "d"]]),
    ])
    func quizletNeitherQuotesNorEscapes(text: String, expected: [[String]]) throws {
        #expect(sides(try Opened("q.txt", among: ["q.txt": text])) == expected)
    }
}
