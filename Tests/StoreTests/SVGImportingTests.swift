import CardPressFormats
import CardPressStore
import CardPressTestSupport
import Testing

struct SVGImportingTests {
    @Test func theElementsOfOneFileShareItsCopyAndKeepTheirIDs() throws {
        let folder = try TemporaryFolder()
        let store = try CardStore(folder: folder.path)
        let json = #"{"id": "a", "elements": [{"image": "badge.svg#star"}, {"image": "badge.svg"}]}"#
        let stored = try store.create(Card(json: json, folder: samples))

        let name = try #require(folder.list().first { $0.hasSuffix(".svg") })
        #expect(stored.elements.map(\.imagePath) == [name + "#star", name])
        #expect(try folder.read(name) == sample("badge.svg"))
    }

    @Test func aDamagedOneIsRefused() throws {
        let folder = try TemporaryFolder()
        let store = try CardStore(folder: folder.path)
        let card = Card(elements: [Element(.image(ImageElement(.bytes(Array("<svg><g>".utf8)))))])
        #expect(message { try store.create(card) }.contains("an image is a damaged SVG file"))
    }
}
