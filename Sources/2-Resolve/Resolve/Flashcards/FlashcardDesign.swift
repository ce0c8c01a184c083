import CardPressFormats
import CardPressModel
import CardPressSupport

/// What one side of a flashcard shows.
package struct FlashcardFace {
    let markup: String
    /// Where a template's fields lie in that, as in `FilledText`.
    var fields: [Range<Int>] = []
    /// Their paths are from the folder of the flashcards' file.
    let pictures: [ImageSource]
    /// What would show in Anki but cannot be drawn, as in "a formula".
    var omissions: Set<String> = []

    package init(markup: String) {
        self.markup = markup.trimmed
        pictures = []
    }

    /// From the HTML of an Anki export that lies in `folder`.
    init(html: String, folder: String, files: FileSource) {
        let converted = AnkiHTML(html)
        markup = converted.markup
        omissions = converted.omissions
        pictures = converted.pictureNames.map { name in
            let embedded = name.hasPrefix("data:") ? DataAddress.content(of: name) : nil
            return embedded.map(ImageSource.bytes) ?? .file(Self.path(ofPicture: name, in: folder, files: files))
        }
    }

    fileprivate var text: FilledText { FilledText(markup, fields: fields) }

    var isBlank: Bool {
        let spans = Markup(markup, hasTags: true).spans
        return pictures.isEmpty && spans.allSatisfy { $0.image == nil && $0.text.trimmed.isEmpty }
    }

    var isPartlyBold: Bool {
        guard markup.utf8.contains(.lessThan) else { return false }
        let words = Markup(markup, hasTags: true).spans.filter { !$0.text.trimmed.isEmpty }
        return words.contains(where: \.look.isBold) && !words.allSatisfy(\.look.isBold)
    }

    /// A picture lies beside the export or in Anki's media folder, and its name may be escaped as in a URL. One that
    /// is missing is told of in that folder.
    private static func path(ofPicture name: String, in folder: String, files: FileSource) -> String {
        let candidates = [name, name.percentDecoded].flatMap { [$0, "collection.media/" + $0] }
        return candidates.first { files.stamp(of: FilePath.join(folder, $0)) != nil } ?? candidates[1]
    }
}

extension Card {
    /// The built-in flashcard, with the answer as its back.
    package init(prompt: FlashcardFace, answer: FlashcardFace, origin: Origin) {
        self = FlashcardDesign.prompt.card(showing: prompt, origin: origin)
        self.back = .card(FlashcardDesign.answer.card(showing: answer, reminder: prompt, origin: origin))
    }
}

/// One side of the built-in flashcard: an index card that takes little ink and forgives a printer's misalignment.
/// It is set in Inter, which unlike Cabin has every European language's letters. Lengths are pixels from the centre.
private struct FlashcardDesign {
    /// A part of the card's height.
    private struct Band {
        let top: Double
        let bottom: Double

        func box(centredAt x: Double, width: Double) -> Transform {
            Transform(
                offset: [.pixels(x), .pixels((top + bottom) / 2)], size: [.pixels(width), .pixels(bottom - top)])
        }
    }

    static let prompt = FlashcardDesign(
        textID: "prompt", accent: Color(hex: 0x2563A8), font: "Inter Bold", fontSize: 150)
    static let answer = FlashcardDesign(
        textID: "answer", accent: Color(hex: 0x2E8B62), font: regularFont, fontSize: 108)

    private static let regularFont = "Inter"
    private static let textColor = Color(hex: 0x1F2937)
    private static let reminderColor = Color(hex: 0x6B7280)
    /// In characters. A longer prompt is not repeated above the answer.
    private static let longestReminder = 90
    private static let frameBox = Transform(size: [1380, 780])
    /// It sits astride the frame's top edge.
    private static let tabBox = Transform(offset: [0, -387], size: [240, 22])
    private static let reminderBox = Transform(offset: [0, -305], size: [1200, 90])
    private static let contentWidth = 1240.0
    private static let wholeBand = Band(top: -320, bottom: 330)
    private static let bandBelowReminder = Band(top: -245, bottom: 320)
    /// Of the height, when there is text too.
    private static let pictureShare = 0.62
    /// Of each picture's column; the rest is the gap between them.
    private static let pictureWidthShare = 0.96

    let textID: String
    let font: String
    let fontSize: Length
    /// The frame, and its tab.
    let decoration: [Element]

    func card(showing face: FlashcardFace, reminder: FlashcardFace? = nil, origin: Origin) -> Card {
        var elements = decoration
        if let reminder, (1...Self.longestReminder).contains(reminder.markup.count) {
            elements += [Self.reminder(reminder)] + content(of: face, in: Self.bandBelowReminder)
        } else {
            elements += content(of: face, in: Self.wholeBand)
        }

        var card = Card(size: .index, background: .color(.white), elements: elements)
        card.origin = origin
        return card
    }

    private init(textID: String, accent: Color, font: String, fontSize: Length) {
        self.textID = textID
        self.font = font
        self.fontSize = fontSize
        let frame = Element(.shape(ShapeElement(cornerRadius: 44)), id: "frame", transform: Self.frameBox)
        let tab = Element(
            .shape(ShapeElement(color: .color(accent), cornerRadius: 11)), id: "tab", transform: Self.tabBox)
        decoration = [frame.with(\.border, Border(color: .color(accent), width: 6)), tab]
    }

    private static func reminder(_ prompt: FlashcardFace) -> Element {
        var text = TextElement(prompt.text, color: .color(reminderColor), font: regularFont, fontSize: 48)
        text.markup = true
        // The front shows all of it.
        text.overflow = .ellipsis
        return Element(.text(text), id: "reminder", transform: reminderBox)
    }

    /// The pictures side by side, and the text below them.
    private func content(of face: FlashcardFace, in band: Band) -> [Element] {
        if face.markup.isEmpty { return Self.pictures(face.pictures, in: band) }
        if face.pictures.isEmpty { return [text(of: face, in: band)] }

        let divide = band.top + (band.bottom - band.top) * Self.pictureShare
        let pictures = Self.pictures(face.pictures, in: Band(top: band.top, bottom: divide))
        return pictures + [text(of: face, in: Band(top: divide, bottom: band.bottom))]
    }

    private static func pictures(_ sources: [ImageSource], in band: Band) -> [Element] {
        sources.enumerated().map { index, source in
            let columnWidth = contentWidth / Double(sources.count)
            let centre = columnWidth * (Double(index) + 0.5) - contentWidth / 2
            let box = band.box(centredAt: centre, width: columnWidth * pictureWidthShare)
            return Element(.image(ImageElement(source)), transform: box)
        }
    }

    private func text(of face: FlashcardFace, in band: Band) -> Element {
        // A bold word would not stand out in a bold font.
        let font = face.isPartlyBold ? Self.regularFont : font
        var text = TextElement(face.text, color: .color(Self.textColor), font: font, fontSize: fontSize)
        text.markup = true
        return Element(.text(text), id: textID, transform: band.box(centredAt: 0, width: Self.contentWidth))
    }
}
