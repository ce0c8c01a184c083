import CardFormats
import CardModel
import Geometry
import Pixels
import Raster
import Support
import Typesetting

extension CardLayouter {
    /// What a stretch of text is drawn with, besides its font.
    private struct Look {
        var color: Pixel?
        var image: SourceImage?
    }

    mutating func items(for element: TextElement, in box: Box, border: Border?, fonts: FontSet) throws -> [DrawItem] {
        guard
            element.text.utf8.count <= Limit.textCharacters
                || (element.text.utf8.count <= 8 * Limit.textBytes && element.text.count <= Limit.textCharacters)
        else {
            throw Limit.textTooLong
        }
        var rules = TextBox(size: box.size)
        rules.fontSize = element.fontSize.map { max(0.01, metrics.pixels($0)) }
        rules.minFontSize = max(0.01, metrics.pixels(element.minFontSize))
        rules.lineLimit = max(1, element.lineLimit ?? .max)
        rules.lineHeight = element.lineHeight?.clamped(0.1, 10)
        rules.alignment = TextBox.Alignment(rawValue: element.alignment.rawValue) ?? .center
        rules.verticalAlignment = TextBox.VerticalAlignment(rawValue: element.verticalAlignment.rawValue) ?? .center

        let (text, looks, font) = try styled(element, fontSize: rules.fontSize, fonts: fonts)
        let shaped = try ShapedText(text, fonts: fonts, isSingleLine: rules.lineLimit == 1)
        let block = try shaped.place(shaped.fit(in: rules))
        placement?.text = (
            element.text, block.lines.isEmpty ? 0 : block.fontSize, block.lines.count,
            block.fonts.isEmpty ? [font] : block.fonts, block.isCut
        )
        if block.isCut {
            report(
                .warning,
                Failure(
                    "\(element.text.quoted) does not fit and is cut",
                    hint: "enlarge the box, shorten the text, or lower minFontSize"), key: .text)
        }
        if block.overflows {
            report(
                .warning,
                Failure(
                    "even at its smallest size the text is larger than its box",
                    hint: "enlarge the box or lower minFontSize"), key: .text)
        }
        if !block.missing.isEmpty {
            let list = block.missing.map {
                "\($0.quoted) (U+\(String($0.unicodeScalars.first?.value ?? 0, radix: 16, uppercase: true).padded(to: 4)))"
            }
            report(
                .warning,
                Failure(
                    "no font has \(list.joined(separator: ", "))",
                    hint: "add one that does, with --fonts or the card's \"fonts\""), key: .text)
        }
        return try items(for: block, looks: looks, paint: element.color, border: border, map: box.map)
    }

    private mutating func styled(_ element: TextElement, fontSize: Double?, fonts: FontSet) throws -> (
        StyledText, [Look], FontEntry
    ) {
        let markup = Markup(element.text, hasTags: element.markup, icons: IconTokens(card.icons))
        for problem in markup.problems { report(.warning, problem, key: .text) }
        let font = try font(named: element.font, in: fonts, key: .textFont)
        var (text, looks) = (StyledText(font: font), [Look]())
        text.language = element.language ?? card.language ?? renderer.options.language ?? ""
        text.letterSpacing = element.letterSpacing.clamped(-1, 10)
        for span in markup.spans {
            var style = StyledText.Style(
                font: try span.look.font.map { try self.font(named: $0, in: fonts, key: .text) } ?? font)
            var unit = 1.0
            if let size = span.look.size {
                guard let fontSize else {
                    throw Failure(
                        "a <span> has a fixed size, but the text has no fontSize to compare it with",
                        hint: "set fontSize, or write a size such as \"150%\"")
                }
                unit = (metrics.pixels(size) / fontSize).clamped(0.01, 100)
            }
            (style.isBold, style.isItalic, style.isUnderlined, style.isStruck) = (
                span.look.isBold, span.look.isItalic, span.look.isUnderlined, span.look.isStruck
            )
            (style.scale, style.rise) = (span.look.scale * unit, span.look.rise * unit)
            let image = try span.image.map { try renderer.images.image($0, folder: card.folder) }
            style.pictureAspect = image.map { $0.size.x / $0.size.y }
            text.append(span.text, style: style)
            looks.append(Look(color: span.look.color?.pixel, image: image))
        }
        return (text, looks, font)
    }

    private mutating func font(named name: String, in fonts: FontSet, key: Key) throws -> FontEntry {
        if FontLibrary.isPath(name) { return try renderer.fonts.face(at: FilePath.join(card.folder, name)) }
        if let found = fonts.face(named: name) { return found }
        let near = name.nearest(in: fonts.all.map(\.names.family) + BundledFonts.standIns.map(\.name))
        let hint =
            near.map { "did you mean \($0.quoted)?" } ?? "supply it with --fonts, or choose one from `cardpress fonts`"
        report(
            .warning, Failure("unknown font \(name.quoted), so \(fonts.standard.names.family) is used", hint: hint),
            key: key)
        return fonts.standard
    }

    /// One item for each line and colour, so that a strip depends only on the lines that cross it.
    private func items(for block: TextBlock, looks: [Look], paint: Paint, border: Border?, map: Affine) throws
        -> [DrawItem]
    {
        let ink = paint.ink(over: block.bounds, map: map)
        var (outlines, fills) = ([DrawItem](), [DrawItem]())
        for line in block.lines {
            var (runs, all) = ([(color: Pixel?, pieces: [Figure.Piece])](), [Figure.Piece]())
            func add(_ piece: Figure.Piece, color: Pixel?) {
                if runs.isEmpty || runs[runs.count - 1].color != color { runs.append((color, [])) }
                runs[runs.count - 1].pieces.append(piece)
                if border != nil { all.append(piece) }
            }
            func add(_ image: SourceImage, in rect: Rect, map: Affine) {
                let ink = image.ink(placedBy: map * Affine(scale: rect.size / image.size, translation: rect.centre))
                fills.append(DrawItem(.fill(Figure(Outline(rect), map), ink)))
            }
            for mark in line {
                switch mark.kind {
                case .glyphs(let run):
                    for glyph in run.glyphs {
                        let place = run.transform(of: glyph)
                        for art in glyph.art {
                            switch art {
                            case .outline(let outline, let color):
                                add(Figure.Piece(outline, map * place), color: color ?? looks[mark.style].color)
                            case .bitmap(let bytes, let digest, let rect):
                                add(try renderer.images.image(bytes, digest: digest), in: rect, map: map * place)
                            }
                        }
                    }
                case .rule(let rect): add(Figure.Piece(Outline(rect), map), color: looks[mark.style].color)
                case .picture(let rect): if let image = looks[mark.style].image { add(image, in: rect, map: map) }
                }
            }
            fills += runs.map { DrawItem(.fill(Figure($0.pieces), $0.color.map(Brush.color) ?? ink)) }
            if let border, !all.isEmpty, metrics.pixels(border.width) > 0 {
                outlines.append(
                    DrawItem(
                        .fill(
                            Figure(all, strokeRadius: metrics.pixels(border.width) * metrics.scale),
                            border.color.ink(over: block.bounds, map: map))))
            }
        }
        return outlines + fills
    }
}
