import CardPressModel
import CardPressRendering
import CardPressTestCards
import Testing

struct BleedTests {
    private func draw(_ elements: String, bleed: Length?, scale: Double = 1) throws -> Bitmap {
        var options = RenderOptions()
        options.bleed = bleed
        options.size = .scale(scale)
        let keys = #""bleed": 10.5, "backgroundColor": {"linear": ["red", "blue"]}"#
        return try makeEngine().bitmap(card(elements, size: "[60, 40]", keys: keys), options: options)
    }

    @Test(
        arguments: [
            "", #"{"image": "quarters.jpg", "contentMode": "stretch"}"#, #"{"shape": "diamond"}, {"text": "Hi"}"#,
        ],
        [(bleed: 0.0, scale: 1.0, cropped: 10), (4, 1, 6), (0, 2, 21)])
    func lessBleedThanTheCardsCropsItsPicture(elements: String, _ given: (bleed: Double, scale: Double, cropped: Int))
        throws
    {
        let whole = try draw(elements, bleed: nil, scale: given.scale)
        let part = try draw(elements, bleed: .pixels(given.bleed), scale: given.scale)
        #expect(part == Bitmap(part.width, part.height) { whole[$0 + given.cropped, $1 + given.cropped] })
    }

    @Test func artCoversMoreBleedThanTheCards() throws {
        #expect(try draw(#"{"color": "black"}"#, bleed: 20) == Bitmap(100, 80) { _, _ in .black })
    }
}
