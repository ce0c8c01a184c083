import CardPressFormats
import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport

/// Records cards as a golden, and holds others against it.
struct Recorder {
    let folder: TemporaryFolder
    private let engine: RenderEngine

    init() throws {
        folder = try TemporaryFolder()
        engine = try makeEngine()
    }

    func record(_ card: Card) throws {
        try folder.write("a.png", [])
        var checks = [try check(card)]
        try GoldenCheck.update(&checks)
    }

    func check(_ card: Card, tolerance: Tolerance = Tolerance()) throws -> GoldenCheck {
        var options = RenderOptions()
        options.allowed = [.textCut]
        return try engine.draw(card, options: options) { layout in
            let file = try engine.file(of: layout.drawing, as: .png, options: options)
            return GoldenCheck(actual: file, golden: folder["a.png"], tolerance: tolerance, layout: layout)
        }.output
    }

    func changes(from old: Card, to new: Card, tolerance: Tolerance = Tolerance()) throws -> [ElementChange] {
        try record(old)
        return try check(new, tolerance: tolerance).comparison?.changes ?? []
    }
}
