import CardPressEncoders
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// A description is kept as JSON in the note of a PNG file. Later releases may add keys, and raise `version` only if
/// this reader would misunderstand them.
extension FaceDescription {
    private static let version = 1

    /// Nil if the file has none that can be read.
    package init?(inPNG file: [UInt8]) {
        guard let note = PNGNote.note(in: file) else { return nil }
        self.init(note: note)
    }

    /// The bytes may be any at all.
    package init?(note: [UInt8]) {
        guard let json = try? JSONParser.parse(TextFile(Blob(note), path: "description")),
            json["version"]?.wholeNumber == Self.version,
            let items = json["entries"]?.items, (1...Limit.elements + 1).contains(items.count)
        else { return nil }

        entries = []
        var depths: [Int] = []
        for item in items {
            guard let entry = Entry(item), isInOrder(entry) else { return nil }
            let depth = entry.parent.map { depths[$0] + 1 } ?? 0
            guard depth <= Limit.nesting + 1 else { return nil }
            entries.append(entry)
            depths.append(depth)
        }
    }

    package var note: [UInt8] {
        let json = JSON(object: ["version": JSON(Self.version), "entries": JSON(entries.map(\.json))])
        return Array(json.written().utf8)
    }

    /// Whether it may come next: the card first, and then only elements whose group is known.
    private func isInOrder(_ entry: Entry) -> Bool {
        guard let parent = entry.parent, entry.kind != nil else {
            return entries.isEmpty && entry.parent == nil && entry.kind == nil
        }
        return entries.indices.contains(parent)
    }
}

extension FaceDescription.Entry {
    fileprivate init?(_ json: JSON) {
        guard let box = json["box"]?.numbers, box.count == 5, let painted = json["painted"]?.numbers, painted.count == 4
        else { return nil }
        self.box = ElementBox(rect: Rect(sides: box), rotation: box[4])
        self.painted = PixelRect(around: Rect(sides: painted))

        kind = json["type"]?.string.flatMap(ElementKind.init)
        id = json["id"]?.string
        path = json["path"]?.string ?? ""
        parent = json["parent"]?.wholeNumber
        text = json["text"]?.string
        fontSize = json["fontSize"]?.number
        fonts = json["fonts"]?.items?.map(FaceDescription.Resource.init) ?? []
        images = json["images"]?.items?.map(FaceDescription.Resource.init) ?? []
        for member in json["keys"]?.members ?? [] {
            keys[member.key] = member.value.string
        }
    }

    fileprivate var json: JSON {
        JSON(object: [
            "type": kind.map { JSON($0.rawValue) },
            "id": id.map(JSON.init),
            "path": JSON(path),
            "parent": parent.map(JSON.init),
            "box": JSON(box.numbers.map(JSON.init(measure:))),
            "painted": painted.numbers.json,
            "keys": JSON(byName: keys.mapValues(JSON.init)),
            "text": text.map(JSON.init),
            "fontSize": fontSize.map(JSON.init(measure:)),
            "fonts": fonts.isEmpty ? nil : JSON(fonts.map(\.json)),
            "images": images.isEmpty ? nil : JSON(images.map(\.json)),
        ])
    }
}

extension FaceDescription.Resource {
    fileprivate init(_ json: JSON) {
        self.init(name: json["name"]?.string ?? "", fingerprint: json["fingerprint"]?.string ?? "")
    }

    fileprivate var json: JSON { JSON(object: ["name": JSON(name), "fingerprint": JSON(fingerprint)]) }
}

extension Rect {
    /// From x, y, width and height.
    fileprivate init(sides: [Double]) {
        let corner = Point(sides[0], sides[1])
        self.init(low: corner, high: corner + Point(sides[2], sides[3]))
    }
}

extension JSON {
    /// Beyond any that layout gives, and so small that sums of them stay finite.
    private static let largestMeasure = 1e30

    /// To a thousandth of a pixel.
    init(measure: Double) {
        self.init((measure.clamped(-Self.largestMeasure, Self.largestMeasure) * 1000).rounded() / 1000)
    }

    fileprivate var number: Double? {
        text.flatMap(Double.init(decimal:))?.clamped(-Self.largestMeasure, Self.largestMeasure)
    }

    fileprivate var wholeNumber: Int? { text.flatMap { Int($0) } }
    fileprivate var numbers: [Double]? { items?.compactMap(\.number) }
}
