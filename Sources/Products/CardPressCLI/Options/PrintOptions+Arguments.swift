import CardPressFormats
import CardPressModel
import CardPressPrinting
import CardPressRendering

extension PrintOptions {
    private static let papers: [String: Paper] = [
        "a3": .a3, "a4": .a4, "a5": .a5, "letter": .letter, "legal": .legal, "card": .card,
    ]

    init(_ arguments: Arguments) throws {
        let paperHint = "use a4, letter, card or a size such as 210x297mm, up to 200in a side"
        let paper = try arguments.value(of: .paper, hint: paperHint) { text in
            Self.papers[text.lowercased()] ?? Self.size(from: text).map(Paper.size)
        }
        self.init(paper: paper ?? .a4, duplex: try arguments.choice(.duplex, as: Duplex.self))
        if paper == .card { try arguments.forbid(.margin, .gap, because: "cannot go with --paper card") }
        folds = arguments.has(.fold)
        putsBacksFirst = arguments.has(.backsFirst)
        drawsCutLines = arguments.has(.cutLines)
        quality = try arguments.number(.quality, in: PictureFormat.qualities)
        cmykProfile = arguments[.cmyk]
        if quality != nil || cmykProfile != nil {
            try arguments.forbid(.compression, because: "cannot go with --quality or --cmyk")
        }

        let marginHint = "give a length with a unit, such as 5mm"
        let gapHint = "give a length with a unit, such as 2mm"
        margin = try arguments.value(of: .margin, hint: marginHint, parse: Self.distance) ?? margin
        gap = try arguments.value(of: .gap, hint: gapHint, parse: Self.distance) ?? gap

        let sizeHint = "use a preset such as poker, or a size such as 63x88mm"
        cardSize = try arguments.value(of: .cardSize, hint: sizeHint, parse: Self.size)

        if duplex == nil { try arguments.forbid(.backOffset, because: "needs --duplex") }
        let offsetHint = "give two lengths with units, such as 1mm,-0.5mm"
        backOffset = try arguments.value(of: .backOffset, hint: offsetHint, parse: Self.offset) ?? backOffset
    }

    /// From `5mm`. This and the next two give nil for what cannot be printed.
    private static func distance(from text: String) -> Length? {
        guard let length = try? Length(parsing: text), length.printedDistance != nil else { return nil }
        return length
    }

    /// From `1mm,-0.5mm`.
    private static func offset(from text: String) -> Pair? {
        let parts = text.split(separator: ",")
        let lengths = parts.compactMap { try? Length(parsing: String($0)) }.filter { $0.printedPoints != nil }
        return parts.count == 2 && lengths.count == 2 ? Pair(lengths[0], lengths[1]) : nil
    }

    /// From `poker` or `63x88mm`.
    private static func size(from text: String) -> CardSize? {
        guard let size = try? CardSize(parsing: text), size.printedPoints != nil else { return nil }
        return size
    }
}
