import CardModel
import TextFormats

extension Card: JSONWritable {
    /// The card in the native format.
    public var jsonText: String { json.written() + "\n" }

    /// What has its default value is left out.
    package var json: JSON {
        let usual = Card()
        var object = ObjectWriter()
        object.add(.id, id)
        object.add(.name, name)
        object.add(.tags, tags, default: usual.tags)
        object.add(.count, count, default: usual.count)
        object.add(.size, size)
        object.add(.dpi, dpi)
        object.add(.bleed, bleed)
        object.add(.cornerRadius, cornerRadius, default: usual.cornerRadius)
        object.add(.backgroundColor, background)
        object.add(.language, language)
        object.add(.fonts, fonts, default: usual.fonts)
        object.add(.icons, iconsJSON)
        object.add(.elements, elements)
        object.add(.back, back)
        object.addOtherKeys(of: origin)
        return object.json
    }

    private var iconsJSON: JSON? {
        guard !icons.isEmpty else { return nil }
        let members = icons.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) }
        return JSON(.object(members))
    }
}

extension Card.Back: JSONWritable {
    package var json: JSON {
        switch self {
        case .card(let card): card.json
        case .file(let path): JSON(path)
        }
    }
}
