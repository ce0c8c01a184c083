import CardPressDrawing
import CardPressSupport
import CardPressTypesetting

/// Sets letters as text, and at the end stores the part of each font that was used (9.7).
final class FontWriter {
    private let file: ObjectFile
    /// In order of first use, and by their digests.
    private var fonts: [UsedFont] = []
    private var places: [Digest: Int] = [:]

    init(file: ObjectFile) {
        self.file = file
    }

    /// The letters are those of one line, from left to right. Those that are not plain are invisible.
    func show(_ letters: [Letter], hidingBlanks: Bool, in content: inout ContentStream) {
        var run: TextRun?
        content.add("BT")
        for cluster in letters.clusters {
            let first = letters[cluster.lowerBound]
            if run?.takes(first) != true {
                run?.pause(in: &content)
                run = TextRun(startingWith: first, font: used(first.run.font), hidesBlanks: hidingBlanks, in: &content)
            }
            if cluster.count == 1, run?.showSimple(first, in: &content) == true { continue }
            run?.show(letters[cluster], in: &content)
        }
        run?.pause(in: &content)
        content.add("ET")
    }

    func finish() throws {
        for font in fonts {
            try font.write(to: file)
        }
    }

    private func used(_ font: EmbeddedFont) -> UsedFont {
        let digest = font.digest
        if let place = places[digest] { return fonts[place] }
        places[digest] = fonts.count
        fonts.append(UsedFont(font, object: file.reserve()))
        return fonts[fonts.count - 1]
    }
}
