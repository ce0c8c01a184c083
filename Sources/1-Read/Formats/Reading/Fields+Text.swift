import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The keys that style text.
extension Fields {
    private static let lineLimits = 1.0...1e9

    func textStyle() -> TextStyle {
        var style = TextStyle()
        style.color = paint(.textColor)
        if let fonts = read(.textFont, fonts) {
            style.font = fonts.first
            style.fallbackFonts = Array(fonts.dropFirst())
        }
        style.fontWeight = read(.fontWeight) { try $0.asFontWeight() }
        style.fontFeatures = read(.fontFeatures) { try $0.asFontFeatures() }
        style.fontVariations = read(.fontVariations) { try $0.asFontVariations() }
        style.fontSize = read(.fontSize) { try $0.asSize() }
        style.minFontSize = read(.minFontSize) { try $0.asSize() }
        style.lineLimit = read(.lineLimit) { try $0.asWholeNumber(in: Self.lineLimits) }
        style.alignment = read(.alignment) { try $0.asChoice() }
        style.verticalAlignment = read(.verticalAlignment) { try $0.asChoice() }
        style.lineHeight = read(.lineHeight) { try $0.asNumber(in: TextElement.lineHeights) }
        style.letterSpacing = read(.letterSpacing) { try $0.asNumber(in: TextElement.letterSpacings) }
        style.language = read(.language) { try $0.asText().trimmed }
        style.markup = read(.markup) { try $0.asFlag() }
        style.paragraphSpacing = read(.paragraphSpacing) { try $0.asNumber(in: TextStyle.paragraphSpacings) }
        style.overflow = read(.overflow) { try $0.asChoice() }
        style.showsIcons = read(.showIcons) { try $0.asFlag() }
        return style
    }

    /// One font or a list, in which an empty cell is passed over.
    private func fonts(_ json: JSON) throws -> [String] {
        try (json.items ?? [json]).filter { !$0.isEmptyCell }.map {
            FontFile.reference(try $0.asText().trimmed, in: folder(of: $0))
        }
    }
}

extension JSON {
    private static let weightWords: [String: Int] = ["normal": 400, "bold": 700]

    fileprivate func asFontWeight() throws -> Int {
        let word = text?.trimmed ?? ""
        if let weight = Self.weightWords[word.lowercased()] { return weight }
        guard Double(decimal: word) != nil else {
            throw mismatch("a weight", #"write a number from 100 to 900, "normal" or "bold""#)
        }
        return try asWholeNumber(in: TextStyle.fontWeights)
    }

    /// Text is split at its commas, so that one cell of data can hold several.
    fileprivate func asFontFeatures() throws -> [String] {
        let features = try asTextList().flatMap { $0.split(separator: ",") }.map(\.trimmed).filter { !$0.isEmpty }
        for feature in features {
            _ = try FeatureSetting(parsing: feature)
        }
        return features
    }

    fileprivate func asFontVariations() throws -> [String: Double] {
        guard let members else { throw mismatch("axes with their values", #"write {"wdth": 80}"#) }
        var values: [String: Double] = [:]
        for member in members {
            try member.key.checkAxisTag()
            if !member.value.isNull, !member.value.isEmptyCell { values[member.key] = try member.value.asNumber() }
        }
        return values
    }
}

/// A template gives a text whose fields matter as a list: its own words and a field's in turn, starting with its own.
extension JSON {
    /// `fields` are as in `TextElement`.
    package init(filledText text: String, fields: [Range<Int>]) {
        let bytes = [UInt8](text.utf8)
        let cuts = [0] + fields.flatMap { [$0.lowerBound, $0.upperBound] } + [bytes.count]
        self.init(zip(cuts, cuts.dropFirst()).map { JSON(String(decoding: bytes[$0..<$1], as: UTF8.self)) })
    }

    func asTextElement() throws -> TextElement {
        guard provenance == .data, let pieces = items?.compactMap(\.string) else { return TextElement(try asText()) }
        var text = TextElement(pieces.joined())
        var start = 0
        for (index, piece) in pieces.enumerated() {
            let end = start + piece.utf8.count
            if !index.isMultiple(of: 2) { text.fields.append(start..<end) }
            start = end
        }
        return text
    }
}
