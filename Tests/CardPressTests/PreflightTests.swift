import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

/// The card is 750 × 1050 at 300 dpi, so 1/8 inch is 37.5 pixels and 6 pt are 25.
struct PreflightTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder([
            "art.svg": #"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9Z"/></svg>"#
        ])
        try folder.write("100.png", Bitmap(100, 100) { _, _ in .blue }.png())
    }

    private func check(
        _ elements: String,
        keys: String = "",
        adjust: (inout Renderer.Options) -> Void = { _ in }
    ) throws -> [Diagnostic] {
        var options = Renderer.Options()
        options.checksPrint = true
        adjust(&options)
        var card = try Card(json: #"{"size": "poker", \#(keys) "elements": [\#(elements)]}"#)
        card.folder = folder["."]
        return try Renderer(options: options).check(card)
    }

    @Test(arguments: [
        (#""color": "red""#, true), (#""image": "100.png", "interpolation": "none""#, true),
        (#""color": "rgb(255 0 0 / 50%)""#, false), (#""color": "red", "opacity": 0.9"#, false),
        (#""border": {"color": "red"}, "elements": []"#, false),
    ])
    func lettersUnderALaterOpaqueElementAreTold(keys: String, isTold: Bool) throws {
        let text = #"{"text": "Hidden words", "fontSize": 60}"#
        let cover = #"{\#(keys), "transform": {"size": [200, 200]}}"#
        #expect(try check("\(text), \(cover)").map(\.code) == (isTold ? [.coveredText] : []))
        #expect(try check("\(cover), \(text)").isEmpty)
    }

    @Test func smallTextIsToldWithItsSize() throws {
        let small = #"{"id": "rules", "text": "Draw", "fontSize": 12.5}"#
        let warning = try #require(check(small).first)
        #expect(warning.code == .smallText)
        #expect(warning.message.hasPrefix(#"text "rules": it is set at 3 pt"#))
        #expect(try check(small) { $0.checksPrint = false }.isEmpty)
        #expect(try check(#"{"text": "Draw", "fontSize": 25}"#) { $0.size = .scale(0.1) }.isEmpty)
    }

    @Test func textCountsAtTheSizeThatFits() throws {
        let shrunk = #"{"text": "Draw two cards", "minFontSize": 1, "transform": {"size": [100, 15]}}"#
        #expect(try check(shrunk).map(\.code) == [.smallText])
    }

    @Test func itIsTheLettersThatMustKeepFromTheTrim() throws {
        func title(_ alignment: String, at x: Int) -> String {
            let box = #"{"position": [\#(x), 400], "size": [750, 80]}"#
            return #"{"text": "Hill", "fontSize": 50, "alignment": "\#(alignment)", "transform": \#(box)}"#
        }
        #expect(try check(title("center", at: 0)).isEmpty)
        #expect(try check(title("left", at: 38)).isEmpty)
        #expect(try check(title("left", at: 20)).map(\.code) == [.nearTrim])
        #expect(try check(title("left", at: -20), keys: #""bleed": 36,"#).first?.message.contains("crosses") == true)
    }

    @Test func whatIsCutOffCountsInFull() throws {
        func icon(at x: Int) -> String {
            #"{"image": "art.svg", "transform": {"position": [\#(x), 500], "size": [99, 99]}}"#
        }
        #expect(try check(icon(at: -59)).first?.message.contains("it crosses the trim by 5 mm") == true)
        #expect(try check(icon(at: -200)).isEmpty)
    }

    @Test func anIconIsMeasuredFromTheRealOutline() throws {
        let icon = #"{"image": "art.svg", "transform": {"position": [50, 50], "size": [60, 60]}}"#
        #expect(try check(icon).isEmpty)
        #expect(try check(icon, keys: #""frame": "ellipse","#).map(\.code) == [.nearTrim])

        let near = try check(#"{"image": "art.svg", "transform": {"position": [15, 500], "size": [60, 60]}}"#)
        #expect(near.first?.message.contains("it is 1.3 mm from the trim") == true)
        #expect(near.first?.hint?.hasPrefix("move it 1.9 mm inwards") == true)
    }

    @Test func aBitmapIsJudgedAsItIsPlaced() throws {
        func art(_ side: Int, _ keys: String = "") -> String {
            #"{"image": "100.png", \#(keys) "transform": {"size": [\#(side), \#(side)], "rotation": 30}}"#
        }
        #expect(try check(art(150)).isEmpty)
        #expect(try check(art(300, #""interpolation": "none","#)).isEmpty)
        #expect(try check(#"{"image": "art.svg", "transform": {"size": [400, 400]}}"#).isEmpty)

        let warning = try #require(check(art(300)).first)
        #expect(warning.message.contains("100 × 100 px is placed at 100 dpi"))
        #expect(warning.hint?.contains("200 × 200 px") == true)
    }

    @Test func artThatReachesTheTrimMustCoverTheBleed() throws {
        let band = #"{"color": "red", "transform": {"position": [0, 0], "size": [750, 200]}}"#
        let bleed = #""bleed": 36,"#
        let warning = try #require(check(band, keys: bleed).first)
        #expect(warning.message.hasSuffix("ends 3 mm short of the bleed's edge (top, right, left)"))

        #expect(try check(band).isEmpty)
        #expect(try check(band, keys: bleed) { $0.extendsBleed = true }.isEmpty)
        #expect(try check(#"{"image": "art.svg", "contentMode": "fill"}"#, keys: bleed).isEmpty)
        #expect(try check(#"{"color": "red", "transform": {"size": [700, 200]}}"#, keys: bleed).isEmpty)
    }
}
