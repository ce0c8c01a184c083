import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTextFormats
import CardPressTypesetting

extension FaceDescription {
    package init(_ layout: LaidOutFace) {
        var describer = FaceDescriber(layout)
        self.init(entries: describer.entries())
    }
}

/// Walks a face's resolved elements together with their places on the picture, which come in the same order.
private struct FaceDescriber {
    typealias Entry = FaceDescription.Entry
    typealias Resource = FaceDescription.Resource

    /// In Unicode scalars. A longer value, such as a path's data, is cut and given a fingerprint.
    private static let longestValue = 100

    private let layout: LaidOutFace
    private var fontFingerprints: [ObjectIdentifier: String] = [:]

    init(_ layout: LaidOutFace) {
        self.layout = layout
    }

    mutating func entries() -> [Entry] {
        var entries = [cardEntry]
        var drawn = layout.drawing.elements[...]
        var pending = layout.loaded.face.elements.reversed().map { (element: $0, parent: 0) }
        while let (element, parent) = pending.popLast(), let place = drawn.popFirst() {
            var entry = content(of: element)
            entry.parent = parent
            addMeasures(of: place, to: &entry)
            pending += element.children.reversed().map { ($0, entries.count) }
            entries.append(entry)
        }
        return entries
    }

    private var cardEntry: Entry {
        let whole = layout.loaded.face.card
        var card = Card()
        card.size = whole.size
        card.dpi = whole.dpi
        card.bleed = whole.bleed
        card.cornerRadii = whole.cornerRadii
        card.frame = whole.frame
        card.framePath = whole.framePath
        card.snaps = whole.snaps
        card.background = whole.background
        card.language = whole.language
        card.textStyle = whole.textStyle.withoutFolders
        card.arrangement = whole.arrangement

        let pixels = layout.drawing.canvas.pixels
        return Entry(box: ElementBox(rect: pixels.rect), painted: pixels, keys: Self.keys(in: card.json))
    }

    /// All that does not depend on layout.
    private func content(of resolved: ResolvedElement) -> Entry {
        var entry = Entry(kind: resolved.source.kind, id: resolved.source.id, path: resolved.source.label)
        entry.keys = Self.keys(in: resolved.bareElement.json)
        entry.keys[Key.mask.rawValue] = resolved.mask.map { summary(ofMask: $0.value) }

        switch resolved.content {
        case .image(_, let reference):
            entry.images = [resource(for: reference)]
        case .text(let text):
            entry.text = text.wordsWithoutFolders
            entry.images = text.spans.compactMap(\.image).map(resource)
            let styles = text.spans.compactMap { $0.iconStyle?.value.json }
            if !styles.isEmpty { entry.keys[Key.icons.rawValue] = Self.text(of: styles.json) }
        case .shape, .group, .refused:
            break
        }
        return entry
    }

    private mutating func addMeasures(of drawn: DrawnElement, to entry: inout Entry) {
        let scale = layout.drawing.canvas.scale
        let size = drawn.placed.size * scale
        let corner = drawn.transform(.zero) - size / 2
        entry.box = ElementBox(rect: Rect(low: corner, high: corner + size), rotation: drawn.rotation)
        entry.painted = drawn.bounds

        guard let text = drawn.placed.text else { return }
        entry.fontSize = text.fontSize * scale
        entry.fonts = text.fonts.map { Resource(name: $0.names.postScript, fingerprint: fingerprint(of: $0)) }
    }

    private mutating func fingerprint(of font: FontEntry) -> String {
        guard font.source == .user else { return "" }
        if let known = fontFingerprints[ObjectIdentifier(font)] { return known }
        let fingerprint = (try? font.file()).map { Digest(bytes: UnsafeRawBufferPointer($0.bytes)).fingerprint } ?? ""
        fontFingerprints[ObjectIdentifier(font)] = fingerprint
        return fingerprint
    }

    private func resource(for image: ImageReference) -> Resource {
        var name = "an embedded image"
        if case .file(let path) = image { name = path.written(in: FilePath.name(of: path.file)).printable }
        return Resource(name: name, fingerprint: layout.loaded.contentDigest(of: image)?.fingerprint ?? "")
    }

    /// A mask is no entry of its own, so it is told as one value.
    private func summary(ofMask mask: ResolvedElement) -> String {
        func digest(of element: ResolvedElement) -> Digest {
            content(of: element).signature(children: element.children.map(digest))
        }
        let name = content(of: mask).images.first?.name ?? mask.source.kind.rawValue
        return "\(name) (\(digest(of: mask).fingerprint))"
    }

    /// The keys of a `transform` stand among the others, as in `transform.size`.
    private static func keys(in object: JSON) -> [String: String] {
        var keys: [String: String] = [:]
        for member in object.members ?? [] {
            switch Key(rawValue: member.key) {
            case .text, .image, .elements:
                break
            case .transform:
                for part in member.value.members ?? [] {
                    keys["\(member.key).\(part.key)"] = text(of: part.value)
                }
            default:
                keys[member.key] = text(of: member.value)
            }
        }
        return keys
    }

    private static func text(of value: JSON) -> String {
        let whole = value.brief
        guard whole.unicodeScalars.count > longestValue else { return whole }
        return "\(String(whole.unicodeScalars.prefix(longestValue)))… (\(Digest(whole).fingerprint))"
    }
}

extension JSON {
    /// On one line and with no quotes, as in `{color: #000000, width: 4}`.
    fileprivate var brief: String {
        if let items { return "[\(items.map(\.brief).joined(separator: ", "))]" }
        if let members { return "{\(members.map { "\($0.key): \($0.value.brief)" }.joined(separator: ", "))}" }
        return text ?? "null"
    }
}

extension Digest {
    /// Enough of it to tell one version of a thing from another.
    fileprivate var fingerprint: String { String(UInt32(truncatingIfNeeded: low), radix: 16).padded(to: 8) }
}
