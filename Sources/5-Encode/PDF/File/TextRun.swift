import CardPressDrawing
import CardPressGeometry
import CardPressTypesetting

/// Writes the glyphs of one font and size along one baseline (9.4). Lengths are in thousandths of an em.
///
/// What a glyph copies out as comes from its font's `ToUnicode` table, where its first use counts. A cluster for which
/// that is not enough gives its own `ActualText` (14.9.4).
struct TextRun {
    /// What is done with the outlines of glyphs (9.3.6).
    private enum Mode: Double {
        case fill = 0
        case invisible = 3
    }

    private struct Glyph {
        let id: UInt32
        /// From the origin of the run's first glyph, y down.
        let place: Point
        let mode: Mode
    }

    private let run: Letter.Run
    private let font: UsedFont
    private let size: Double
    /// From the canvas to the ems of the first glyph.
    private let toEms: Affine
    private let hidesBlanks: Bool
    /// Where a reader takes the next glyph to start.
    private var pen = 0.0
    private var rise = 0.0
    private var mode: Mode?
    /// The codes that wait to be written. Nil if no array of `TJ` is open.
    private var codes: [UInt8]?

    init(startingWith letter: Letter, font: UsedFont, hidesBlanks: Bool, in content: inout ContentStream) {
        run = letter.run
        self.font = font
        size = letter.map.xAxis.length
        toEms = letter.map.inverse
        self.hidesBlanks = hidesBlanks

        content.add(nameOf: .font, font.object.reference)
        content.add(size, then: "Tf 0 Ts")
        content.add(letter.map * Affine(scale: [1 / size, -1 / size]), then: "Tm")
    }

    func takes(_ letter: Letter) -> Bool { letter.run === run }

    /// The quick way for a glyph that is known to stand for its one code unit. False for any other.
    mutating func showSimple(_ letter: Letter, in content: inout ContentStream) -> Bool {
        guard let unit = letter.unit, let width = font.width(of: letter.glyph, ifItStandsFor: unit) else {
            return false
        }
        show(glyph(of: letter), width: width, in: &content)
        return true
    }

    mutating func show(_ cluster: ArraySlice<Letter>, in content: inout ContentStream) {
        guard let letter = cluster.first else { return }
        // Readers reverse a line that runs from the right a character at a time, those of a ligature too.
        let text = run.isRightToLeft ? letter.text.reversedScalars : letter.text
        if cluster.count == 1, font.glyph(letter.glyph, standsFor: text) {
            return show(glyph(of: letter), width: font.width(of: letter.glyph), in: &content)
        }

        // Marks come last, since a reader takes the text to start where its first glyph does.
        let all = cluster.map(glyph)
        let bases = all.filter { font.width(of: $0.id) > 0 }
        let glyphs = bases + all.filter { font.width(of: $0.id) <= 0 }
        let right = bases.map { $0.place.x + font.width(of: $0.id) }.max() ?? glyphs[0].place.x
        show(glyphs, as: text, endingAt: right, in: &content)
    }

    /// Ends the array of glyphs, so that another operator may follow.
    mutating func pause(in content: inout ContentStream) {
        guard let waiting = codes.take() else { return }
        content.add(string: waiting)
        content.add("]TJ")
    }

    private func glyph(of letter: Letter) -> Glyph {
        let shows = letter.isPlain && !(hidesBlanks && letter.piece == nil)
        let place = toEms(letter.map.translation) * UsedFont.unitsPerEm
        return Glyph(id: letter.glyph, place: place, mode: shows ? .fill : .invisible)
    }

    /// A reader takes the text to end where the pen does, so the glyphs are spaced to leave it at `right`.
    private mutating func show(
        _ glyphs: [Glyph], as text: ArraySlice<UInt16>, endingAt right: Double, in content: inout ContentStream
    ) {
        font.learn(that: glyphs.map(\.id), standFor: text)
        pause(in: &content)
        content.add("/Span<</ActualText\(text.pdfText)>>BDC")

        let last = glyphs[glyphs.count - 1]
        let spacing = (right - last.place.x - font.width(of: last.id)).rounded()
        content.add(spacing * size / UsedFont.unitsPerEm, then: "Tc")
        for glyph in glyphs {
            show(glyph, width: font.width(of: glyph.id), in: &content)
            pen += spacing
        }
        pause(in: &content)
        content.add("0 Tc EMC")
    }

    private mutating func show(_ glyph: Glyph, width: Double, in content: inout ContentStream) {
        if -glyph.place.y.rounded() != rise {
            pause(in: &content)
            rise = -glyph.place.y.rounded()
            content.add(rise * size / UsedFont.unitsPerEm, then: "Ts")
        }
        if glyph.mode != mode {
            pause(in: &content)
            mode = glyph.mode
            content.add(glyph.mode.rawValue, then: "Tr")
        }

        if codes == nil {
            content.add("[")
            codes = []
        }
        let stepBack = (pen - glyph.place.x).rounded()
        if stepBack != 0 {
            if let codes, !codes.isEmpty { content.add(string: codes) }
            content.add(stepBack)
            codes?.removeAll(keepingCapacity: true)
        }
        codes?.append(UInt8(truncatingIfNeeded: glyph.id >> 8))
        codes?.append(UInt8(truncatingIfNeeded: glyph.id))
        pen += width - stepBack
    }
}

extension ArraySlice<UInt16> {
    fileprivate var reversedScalars: Self {
        Self(String(decoding: self, as: UTF16.self).unicodeScalars.reversed().flatMap(\.utf16))
    }
}
