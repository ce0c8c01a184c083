import CardModel

extension Card {
    /// The built-in flashcard: an index card that takes little ink and forgives a printer's misalignment.
    /// It is set in Inter, which unlike Cabin has every European language's letters.
    package init(prompt: FlashcardFace, answer: FlashcardFace, origin: Origin) {
        func side(_ face: FlashcardFace, accent: Int, font: String, size: Length, reminder: String?) -> Card {
            var frame = Element(
                .shape(ShapeElement(cornerRadius: 44)), id: "frame", transform: Transform(size: [1380, 780]))
            frame.border = Border(color: .color(Color(hex: accent)), width: 6)
            let tab = Element(
                .shape(ShapeElement(color: .color(Color(hex: accent)), cornerRadius: 11)), id: "tab",
                transform: Transform(offset: [0, -387], size: [240, 22]))
            func words(_ markup: String, id: String, color: Int, font: String, size: Length, in box: Transform)
                -> Element
            {
                var text = TextElement(markup, color: .color(Color(hex: color)), font: font, fontSize: size)
                text.markup = true
                return Element(.text(text), id: id, transform: box)
            }
            var (elements, top, bottom) = ([frame, tab], -320.0, 330.0)
            if let reminder, !reminder.isEmpty, reminder.count <= 90 {
                elements.append(
                    words(
                        reminder, id: "reminder", color: 0x6B7280, font: "Inter", size: 48,
                        in: Transform(offset: [0, -305], size: [1200, 90])))
                (top, bottom) = (-245, 320)
            }
            let band = { (x: Double, width: Double, from: Double, to: Double) in
                Transform(offset: [.pixels(x), .pixels((from + to) / 2)], size: [.pixels(width), .pixels(to - from)])
            }
            let divide = face.pictures.isEmpty ? top : face.markup.isEmpty ? bottom : top + (bottom - top) * 0.62
            for (index, path) in face.pictures.enumerated() {
                let width = 1240 / Double(face.pictures.count)
                elements.append(
                    Element(
                        .image(ImageElement(.file(path))),
                        transform: band(width * (Double(index) + 0.5) - 620, width * 0.96, top, divide)))
            }
            if !face.markup.isEmpty {
                elements.append(
                    words(
                        face.markup, id: reminder == nil ? "prompt" : "answer", color: 0x1F2937, font: font, size: size,
                        in: band(0, 1240, divide, bottom)))
            }
            for index in elements.indices { elements[index].origin = origin }
            var card = Card(size: .index, background: .color(.white), elements: elements)
            card.origin = origin
            return card
        }
        self = side(prompt, accent: 0x2563A8, font: "Inter Bold", size: 150, reminder: nil)
        back = .card(side(answer, accent: 0x2E8B62, font: "Inter", size: 108, reminder: prompt.markup))
    }
}
