import CardPressDrawing
import CardPressModel
import CardPressRaster
import CardPressRendering
import CardPressResolve
import CardPressScene
import CardPressSupport

/// The two ways in which `--incremental` knows that a picture would come out as before.
///
/// Its *inputs* are the card's source and the bytes of its files. They are known without laying it out, so an unchanged
/// deck costs little. Its *drawing* is its draw list, which stays the same when an edit touches only other cards.
struct Fingerprints: Sendable {
    /// Of all that bears on every file of the run.
    private let settings: Digest
    private let setupFonts: Digest

    /// Saved journals hold these digests, so the order of the parts and the values that stand for "none" must stay.
    /// The surface is left out because the format settles it.
    init(engine: RenderEngine, options: RenderOptions, format: PictureFormat) {
        setupFonts = engine.fonts.digest
        settings = Digest { digest in
            for (name, version) in Release.components.sorted(by: <) {
                digest.add(name + version)
            }
            digest.add(options.compression == .small)
            digest.add(options.showsGuides)
            digest.add(engine.setup.usesSystemFonts)
            digest.add(format)
            digest.add(options.scale)
            digest.add(options.bleed?.value ?? -1)
            digest.add(options.language ?? "")
            digest.add(options.bleed?.unit.rawValue ?? "")
            digest.add(engine.setup.root ?? "")
            if options.compression == .balanced { digest.add(options.compression.rawValue) }
            if options.extendsBleed { digest.add("extended bleed") }
            if options.rotation != .upright { digest.add(options.rotation.rawValue) }
        }
    }

    /// For each side whose files could all be read.
    func inputs(of card: LoadedCard) -> [Side: UInt64] {
        let source = card.resolved.sourceDigest()
        var inputs: [Side: UInt64] = [:]
        for face in card.faces {
            guard let files = face.loaded.filesDigest else { continue }
            let digest = Digest { digest in
                digest.add(settings)
                digest.add(setupFonts)
                digest.add(source)
                digest.add(face.side.rawValue)
                digest.add(files)
            }
            inputs[face.side] = digest.low
        }
        return inputs
    }

    func drawing(of face: LaidOutFace) -> UInt64 {
        let digest = Digest { digest in
            digest.add(settings)
            digest.add(face.drawing.list.digest)
            digest.add(face.scene.metrics.dpi)
        }
        return digest.low
    }
}

extension Digest.Builder {
    fileprivate mutating func add(_ format: PictureFormat) {
        switch format {
        case .png: add(0)
        case .jpeg(let quality): add(quality)
        case .webp(let quality):
            add(format.suffix)
            add(quality ?? 0)
        }
    }

    /// A width, or 0; then a factor, or 1.
    fileprivate mutating func add(_ scale: Canvas.Scale) {
        switch scale {
        case .factor(let factor):
            add(0)
            add(factor)
        case .width(let width):
            add(width)
            add(1.0)
        }
    }
}
