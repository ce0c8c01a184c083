import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressRendering
import CardPressResolve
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
        var card = layout.loaded.face.card
        card.values.settle(Panel.keys.backgroundColor, to: card.background)
        if card.cornerRadius == 0 { card.values.settle(Panel.keys.cornerRadius, to: nil) }

        let pixels = layout.drawing.canvas.pixels
        return Entry(box: ElementBox(rect: pixels.rect), painted: pixels, keys: Self.keys(in: card.values))
    }

    /// All that does not depend on layout.
    private func content(of resolved: ResolvedElement) -> Entry {
        var entry = Entry(kind: resolved.source.kind, id: resolved.source.id, path: resolved.source.label)
        entry.keys = Self.keys(in: resolved.settledKeys)
        entry.keys[Effects.keys.mask.name] = resolved.mask.map(summary(ofMask:))

        switch resolved.content {
        case .image(let reference):
            entry.images = [resource(for: reference)]
        case .text(let text):
            entry.text = text.withoutFolders(resolved.keys.text)
            entry.images = text.spans.compactMap(\.image).map(resource)
            let styles = text.spans.compactMap { $0.markup.icon?.values.described }.filter {
                $0.members?.isEmpty == false
            }
            if !styles.isEmpty { entry.keys[Card.keys.icons.name] = Self.text(of: JSON(styles)) }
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
        if case .file(let path) = layout.loaded.chosen(image) {
            name = path.written(in: FilePath.name(of: path.file)).printable
        }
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
    private static func keys(in own: KeyValues) -> [String: String] {
        var values = own
        if values.has(TextStyle.keys.textFont) {
            values.settle(
                TextStyle.keys.textFont, to: FontList(values[TextStyle.keys.textFont].names.map(FilePath.name)))
        }

        var keys: [String: String] = [:]
        for member in values.described.members ?? [] {
            guard member.hasKey(Element.keys.transform) else {
                keys[member.key] = text(of: member.value)
                continue
            }
            for part in member.value.members ?? [] {
                keys["\(member.key).\(part.key)"] = text(of: part.value)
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

// Stored goldens hold these keys as text, so what is told of each must stay as it is.

extension KeyValues {
    /// An entry tells these in another way, or they do not show.
    private static let untold: Set<AnyKey> = [
        Card.keys.schema, Card.keys.version, Card.keys.id, Card.keys.name, Card.keys.tags, Card.keys.count,
        Card.keys.fonts, Card.keys.icons, Card.keys.back, Element.keys.id, Element.keys.type, TextElement.keys.text,
        ImageElement.keys.image, Icon.keys.image, Arrangement.keys.elements, Effects.keys.mask,
    ]
    private static let alwaysTold = Set(KeySet.shadow.all + [Border.keys.color, Border.keys.width])
    /// Even at their default.
    private static let toldIfSet = Set(
        KeySet.textStyle.all + KeySet.card.all.filter(\.isInheritedByBack)
            + [ShapeElement.keys.shape, ShapeElement.keys.points, Transform.keys.anchor])

    /// Its keys in their usual spelling, without those that are at their default.
    fileprivate var described: JSON {
        let members = keys.all.compactMap { key -> JSON.Member? in
            guard has(key) || Self.alwaysTold.contains(key), !key.isDirective, !Self.untold.contains(key),
                let json = key.json(in: self, nested: \.described)
            else { return nil }
            let isDefault = json == key.json(in: KeyValues(keys), nested: \.described)
            let isTold = !isDefault || Self.alwaysTold.contains(key) || Self.toldIfSet.contains(key)
            return isTold ? JSON.Member(key.name, json) : nil
        }
        return JSON(.object(members))
    }
}

extension ResolvedElement {
    /// With the defaults that depend on other keys filled in.
    fileprivate var settledKeys: KeyValues {
        var element = keys
        element.snap = snaps ? true : nil
        if element.transform.position != nil, element.transform.offset != [0, 0] {
            element.transform.anchor = keys.transform.anchor
        }
        guard source.kind == .shape else { return element.values }

        // Only those of its keys are told that bear on its outline.
        element.unset(ShapeElement.keys.points)
        if case .shape(let shape) = keys.outline {
            element.shape = shape
            element.unset(ShapeElement.keys.fillRule)
            if shape == .star || shape == .polygon { element.points = keys.points }
            if shape == .line, element.border != nil { element.border = keys.lineBorder }
        } else {
            element.unset(ShapeElement.keys.shape)
        }
        return element.values
    }
}

extension ResolvedText {
    /// Markup may name an image or a font by a path from the machine's root.
    fileprivate func withoutFolders(_ written: String) -> String {
        var paths: Set<String> = []
        for span in spans {
            if case .file(let image) = span.image { paths.insert(image.file) }
            if case .file(let font) = span.font { paths.insert(font) }
        }
        return paths.filter(FilePath.isAbsolute).sorted().reduce(written) { words, path in
            words.split(separator: path, omittingEmptySubsequences: false).joined(separator: FilePath.name(of: path))
        }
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
