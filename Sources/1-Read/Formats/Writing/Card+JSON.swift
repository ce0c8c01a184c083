import CardPressModel
import CardPressTextFormats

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
        object.add(.cornerRadius, cornerRadii, default: usual.cornerRadii)
        object.add(.frame, framePath?.json ?? frame?.json)
        object.add(.snap, snaps, default: usual.snaps)
        // It makes an object a card, but must not hide the background of an included file.
        if includes.isEmpty || background != usual.background { object.add(.backgroundColor, background) }
        var style = textStyle
        style.language = style.language ?? language
        style.write(to: &object)
        object.add(.fonts, fonts, default: usual.fonts)
        object.add(.icons, byName: writtenIcons)
        object.add(.include, includes, default: usual.includes)
        object.add(.variables, byName: variables)
        object.add(.styles, byName: styles)
        arrangement.write(to: &object)
        object.add(.elements, elements)
        object.add(.back, back)
        object.addOtherKeys(of: origin)
        return origin.revised(to: object.json)
    }

    /// Each is only its image, unless it has a style.
    private var writtenIcons: [String: JSON] {
        var written = icons.mapValues(\.json)
        for (token, style) in iconStyles where style != IconStyle() {
            guard let image = icons[token] else { continue }
            written[token] = JSON(object: [Key.image.rawValue: image.json], and: style.json.members ?? [])
        }
        return written
    }
}

extension IconStyle: JSONWritable {
    package var json: JSON {
        var object = ObjectWriter()
        object.add(.size, size, default: IconStyle().size)
        object.add(.tint, tint)
        object.add(.duotone, duotone.map { [$0.dark, $0.light] })
        return object.json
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
