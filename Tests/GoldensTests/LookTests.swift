import CardPressDecoders
import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Files whose samples do not say all about how they look.
struct LookTests {
    /// What `file` stores, in a plain sRGB file.
    private func samples(of file: [UInt8]) throws -> [UInt8] {
        try Bitmap(file: file).png()
    }

    @Test(arguments: ["linear.png", "display-p3-16.png", "turned.png"])
    func equalSamplesThatLookDifferentDiffer(name: String) throws {
        let file = try sample(name)
        #expect(try !PictureComparison(expected: file, actual: samples(of: file)).isMatch)
    }

    @Test(arguments: ["linear.png", "display-p3-16.png", "turned.png", "turned.webp"])
    func otherSamplesThatLookTheSameMatch(name: String) throws {
        let file = try sample(name)
        let stored = try ImageFile.probe(file)
        let sides = stored.orientation.uprightSize(of: [Double(stored.width), Double(stored.height)])
        let shown = try card(#"{"image": "\#(name)"}"#, size: "[\(sides.x), \(sides.y)]")
        let engine = try makeEngine()
        let drawn = try engine.draw(shown, options: RenderOptions()) {
            try engine.file(of: $0.drawing, as: .png, options: RenderOptions()).flatMap { $0 }
        }
        #expect(try PictureComparison(expected: file, actual: drawn.output).isMatch)
    }

    @Test func aProfileThatSaysSRGBChangesNothing() throws {
        let file = try sample("srgb-profile.png")
        #expect(try PictureComparison(expected: file, actual: samples(of: file)).isMatch)
    }
}
