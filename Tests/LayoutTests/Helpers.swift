import CardPressFormats
import CardPressGeometry
import CardPressLayout
import CardPressPixels
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTestSupport
import CardPressTypesetting
import Testing

/// Layout needs no files: every image here is 40 × 20 and has no pixels, and font files are among the samples.
struct TestAssets: LayoutAssets {
    let fonts = FontSet(user: [], usesSystem: false)

    func image(_ reference: ImageReference) throws -> OpenedImage {
        if case .refused(let failure) = reference { throw failure }
        return try glyphImage([], digest: .zero)
    }

    func glyphImage(_ bytes: [UInt8], digest: Digest) throws -> OpenedImage {
        let picture = Picture(digest: digest, width: 40, height: 20, isOpaque: true, mostReduction: 1) { _ in
            throw Failure(.other, "layout decodes nothing")
        }
        return OpenedImage(picture, size: picture.size, orientation: Affine())
    }

    func font(atPath path: String) throws -> FontEntry {
        try UserFonts(at: FilePath.join(samples, path), files: FileSource()).entries[0]
    }
}

/// A card of 200 × 100 with a bleed of 10.
func layOut(_ elements: String, keys: String = #""dpi": 100"#) throws -> CardLayout {
    let card = try Card(json: #"{"size": [200, 100], "bleed": 10, \#(keys), "elements": [\#(elements)]}"#)
    let metrics = try CardMetrics(card)
    return CardLayout(ResolvedFace(card), metrics: metrics, bleedBox: Rect(centred: [220, 120]), assets: TestAssets())
}

/// The group that one element becomes.
func group(of element: String, keys: String = #""dpi": 100"#) throws -> SceneGroup {
    try #require(layOut(element, keys: keys).scene.nodes.first?.group)
}

extension SceneText.Line {
    var runs: [GlyphRun] {
        marks.compactMap { mark in
            guard case .glyphs(let run) = mark.shape else { return nil }
            return run
        }
    }
}

extension SceneNode {
    var group: SceneGroup? {
        guard case .group(let group) = self else { return nil }
        return group
    }

    var image: SceneImage? {
        guard case .image(let image) = self else { return nil }
        return image
    }

    var path: ScenePath? {
        guard case .path(let path) = self else { return nil }
        return path
    }

    var text: SceneText? {
        guard case .text(let text) = self else { return nil }
        return text
    }
}
