import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Effects on whole cards, at pixels whose values can be worked out. The cards are 100 × 100.
struct EffectTests {
    private static let clear: RGBA = [0, 0, 0, 0]
    private static let cyan: RGBA = [0, 255, 255, 255]
    private static let square = #""transform": {"size": [20, 20]}"#
    /// On white it turns cyan, and it stays red if it does not reach the white.
    private static let blending = #"{"color": "red", "blendMode": "difference"}"#

    private func renderer(scale: Double = 1) throws -> Renderer {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        options.size = .scale(scale)
        return try Renderer(options: options)
    }

    private func draw(_ elements: String, on background: String = "white", scale: Double = 1) throws -> Bitmap {
        try renderer(scale: scale).bitmap(card(elements, keys: #""backgroundColor": "\#(background)""#))
    }

    @Test func effectsActInTheirOrder() throws {
        let keys = #""contrast": 0.5, "brightness": 0.5, "saturation": 0, "tint": "lime", "duotone": ["red", "blue"]"#
        // Lime's grey is 182, half of that is 91, and halfway from there to mid grey is 109.
        #expect(try draw(#"{"color": "white", \#(keys)}"#)[50, 50] == [109, 109, 109, 255])
    }

    @Test func aTintSpansTheBoxAndTurnsWithIt() throws {
        let tint = #""tint": {"linear": ["red", "red", "blue", "blue"]}"#
        let bitmap = try draw(#"{"color": "black", \#(tint), "transform": {"size": [20, 60], "rotation": 90}}"#)
        #expect([25, 75, 85].map { bitmap[$0, 50] } == [.blue, .red, .white])
    }

    @Test func theFirstShadowLiesOnTopAndNoneIsTinted() throws {
        let shadows = """
            [{"color": "red", "radius": 0, "offset": [10, 0]}, {"color": "blue", "radius": 0, "offset": [20, 0]}]
            """
        let bitmap = try draw(#"{"color": "black", "tint": "lime", "shadow": \#(shadows), \#(Self.square)}"#)
        #expect([55, 65, 75, 85].map { bitmap[$0, 50] } == [.green, .red, .blue, .white])
    }

    @Test(arguments: [
        #""duotone": ["transparent", "gold"]"#,
        #""mask": {"color": "red", "transform": {"size": [10, 10]}}"#,
    ])
    func aShadowIsCastByWhatTheEffectsLeave(effect: String) throws {
        let icon = #""backgroundColor": "black", "elements": [{"color": "white", "transform": {"size": [10, 10]}}]"#
        let shadow = #""shadow": {"color": "blue", "radius": 0, "offset": [30, 0]}"#
        let bitmap = try draw("{\(icon), \(effect), \(shadow), \(Self.square)}")
        #expect(bitmap.box { $0 == .blue } == [75, 45, 10, 10])
    }

    @Test(arguments: [1, 2]) func aBlurSpreadsBeyondTheBoxAtAnyScale(scale: Int) throws {
        let bitmap = try draw(#"{"color": "black", "blur": 4, "transform": {"size": [41, 41]}}"#, scale: Double(scale))
        // One deviation outside the edge, 16% is left.
        #expect(bitmap[25 * scale, 50 * scale].isNear([215, 215, 215, 255], by: 6))
    }

    @Test func aWideBlurKeepsTheShadowsInsideIt() throws {
        let child = #"{"color": "white", "shadow": {"color": "blue", "radius": 0, "offset": [100, 0]}}"#
        let bitmap = try draw(#"{"blur": 10, "transform": {"offset": [-100, 0]}, "elements": [\#(child)]}"#)
        #expect(bitmap[50, 50] == .blue)
    }

    @Test(arguments: BlendMode.allCases) func onlyTheNormalModeCoversWhatIsUnderIt(mode: BlendMode)
        throws
    {
        let pixel = try draw(##"{"color": "#3c96b4", "blendMode": "\##(mode.rawValue)"}"##, on: "#c86428")[50, 50]
        #expect((pixel == [60, 150, 180, 255]) == (mode == .normal))
    }

    @Test(arguments: [
        #""padding": 0"#,
        #""clip": true, "cornerRadius": 20, "border": {"width": 2}"#,
        #""shadow": {"offset": [200, 0]}"#,
        #""saturation": 1, "blur": 0, "blendMode": "normal""#,
    ])
    func aBlendReachesThroughGroupsWithNoEffects(keys: String) throws {
        let bitmap = try draw(#"{\#(keys), "elements": [{\#(keys), "elements": [\#(Self.blending)]}]}"#)
        #expect(bitmap[50, 50] == Self.cyan)
    }

    @Test(arguments: [
        #""opacity": 0.995"#, #""contrast": 2"#, #""blur": 1"#, #""mask": {"color": "red"}"#, #""blendMode": "darken""#,
    ])
    func aGroupWithAnEffectKeepsABlendInside(keys: String) throws {
        #expect(try draw(#"{\#(keys), "elements": [\#(Self.blending)]}"#)[50, 50].isNear(.red))
    }

    @Test func aClipCutsABlendAndLeavesTheCardOpaque() throws {
        let bitmap = try draw(#"{"clip": true, "frame": "circle", "elements": [\#(Self.blending)]}"#)
        #expect(bitmap[5, 5] == .white)
        #expect(bitmap.pixels.allSatisfy { $0.w == 255 })
    }

    @Test func roundCornersCutABlend() throws {
        let bitmap = try renderer().bitmap(
            card(Self.blending, keys: #""backgroundColor": "white", "cornerRadius": 30"#))
        #expect([bitmap[0, 0], bitmap[50, 5]] == [Self.clear, Self.cyan])
    }

    @Test func nothingBlendsWithThePaperUnderAClearCard() throws {
        let card = try card(Self.blending, keys: #""backgroundColor": "transparent""#)
        #expect(try renderer().bitmap(card)[50, 50] == .red)
        #expect(try Bitmap(file: renderer().jpeg(card), name: "a.jpg")[50, 50].isNear(.red))
    }

    @Test func aMaskLiesInTheBoxAndTurnsWithIt() throws {
        let mask = #"{"color": "red", "transform": {"size": ["50%", "100%"], "position": [0, 0]}}"#
        let element = #"{"color": "black", "mask": \#(mask), "transform": {"size": [60, 20], "rotation": 90}}"#
        #expect(try draw(element).box() == [40, 20, 20, 30])
    }

    @Test func aMaskMayHaveEffectsAndAMaskOfItsOwn() throws {
        let mask = #"{"color": "red", "opacity": 0.6, "mask": {"color": "red", \#(Self.square)}}"#
        let bitmap = try draw(#"{"color": "black", "mask": \#(mask)}"#)
        #expect(bitmap.box() == [40, 40, 20, 20])
        #expect(bitmap[50, 50] == [102, 102, 102, 255])
    }

    @Test func aMaskThatDrawsNothingHidesAll() throws {
        #expect(try draw(#"{"color": "black", "mask": {"text": ""}}"#).box().isEmpty)
    }

    @Test(arguments: [("yes", [35, 45, 30, 10]), ("", [0, 0, 100, 100])])
    func aMaskTakesStylesPlaceholdersAndConditions(isMasked: String, expected: [Int]) throws {
        let keys = """
            "backgroundColor": "white", "variables": {"width": 30, "masked": "\(isMasked)"},
            "styles": {"slot": {"color": "red", "transform": {"size": ["{{width}}", 10]}},
                       "masked": {"mask": {"style": "slot", "if": "{{masked}}"}}}
            """
        #expect(try renderer().bitmap(card(#"{"color": "black", "style": "masked"}"#, keys: keys)).box() == expected)
    }

    @Test func theProblemsOfAMaskAreReported() throws {
        let elements = """
            {"color": "red", "mask": "missing.png"},
            {"color": "red", "mask": {"text": "one two three four five six", "minFontSize": 60}}
            """
        let problems = try renderer().check(card(elements))
        try #require(problems.map(\.severity) == [.error, .error])
        #expect("\(problems[0])".contains("missing.png"))
        #expect("\(problems[1])".contains("elements[1].mask"))
    }

    @Test(arguments: [#""mask": "cut.png", "elements": []"#, #""blur": 9, "elements": [{"image": "cut.png"}]"#])
    func aDamagedImageFailsItsCardFromInsideAnEffect(keys: String) throws {
        let folder = try TemporaryFolder([:])
        try folder.write("cut.png", Bitmap.noise.png().prefix(400))
        let json = #"{"size": [40, 24], "elements": [{"type": "group", "backgroundColor": "red", \#(keys)}]}"#
        let card = try Card(json: json, folder: folder.path)
        #expect(message { try renderer().png(card) }.contains("cut.png"))
    }

    @Test(arguments: [0.37, 1, 1.5], [0, 90]) func snappedNeighboursLeaveNoSeam(scale: Double, rotation: Int) throws {
        func greys(snaps: Bool) throws -> Int {
            let row = """
                {"stack": "horizontal", "snap": \(snaps), "transform": {"size": [77, 33.3], "rotation": \(rotation)},
                 "elements": [{"each": 6, "color": "black", "border": {"width": 1}, "grow": 1}]}
                """
            let bitmap = try draw(row, scale: scale)
            let box = bitmap.box()
            return box[2] * box[3] * 2 - bitmap.pixels.count { $0 == .black } - bitmap.pixels.count { $0 != .white }
        }
        #expect(try greys(snaps: true) == 0)
        #expect(try greys(snaps: false) != 0)
    }

    @Test func aThinBoxSnapsToOnePixel() throws {
        let bitmap = try draw(
            #"{"color": "black", "snap": true, "transform": {"size": [0.1, 9.4], "offset": [0.2, 0]}}"#)
        #expect(bitmap.box { $0 == .black } == [50, 45, 1, 10])
    }

    @Test(arguments: [
        #"{"text": "Ag", "transform": {"size": [50.3, 40.3], "offset": [0.3, 0.3]}}"#,
        #"{"color": "black", "transform": {"size": [50.3, 40.3], "rotation": 30}}"#,
        #"{"color": "black", "snap": false, "transform": {"size": [50.3, 40.3]}}"#,
    ])
    func snappingLeavesSomeElementsAlone(element: String) throws {
        func group(snaps: Bool) throws -> [RGBA] {
            try draw(#"{"snap": \#(snaps), "transform": {"size": [70.7, 70.7]}, "elements": [\#(element)]}"#).pixels
        }
        #expect(try group(snaps: true) == group(snaps: false))
    }

    /// If each level doubled the work, these would never finish.
    @Test(arguments: [false, true]) func deeplyNestedEffectsAreDrawn(nestsInMasks: Bool) throws {
        var element = Element(.shape(ShapeElement()))
        for _ in 0..<32 {
            var outer = Element(nestsInMasks ? .shape(ShapeElement()) : .group(GroupElement { element }))
            outer.effects.mask = nestsInMasks ? element : Element(.shape(ShapeElement()))
            outer.effects.duotone = Duotone(dark: .black, light: .clear)
            outer.effects.blur = 0.1
            outer.shadow = [Shadow(radius: 0), Shadow(radius: 0)]
            element = outer
        }
        let card = Card(size: CardSize(width: 4, height: 4), elements: [element])
        #expect(try renderer().bitmap(card)[2, 2] == .black)
    }
}
