import CardPressGeometry

/// Moves a pen along aligned lines, and makes their glyph runs, rules and pictures.
struct GlyphPlacer {
    /// How far the top of an underline is below the baseline. The measures of rules are in ems.
    private static let underlineDrop = 0.1
    private static let strikeDrop = -0.3
    private static let ruleThickness = 0.055

    let text: StyledText
    let fontSize: Double
    /// In order of first use.
    private(set) var usedFonts: [FontEntry] = []
    /// Where the next cluster starts on the line's baseline.
    private(set) var pen = Point.zero
    private(set) var items: [TextBlock.Item] = []

    /// `buffer` holds the glyphs of the text, and `mark` those of the line's hyphen or ellipsis.
    mutating func items(for line: AlignedLine, baseline: Double, buffer: GlyphBuffer, mark: GlyphBuffer?) throws
        -> [TextBlock.Item]
    {
        pen = Point(line.left, baseline)
        items = []

        var rest = line.clusters[...]
        while let first = rest.first {
            let source = first.isMark ? mark ?? buffer : buffer
            let run = source.runs[first.run]
            let isPlain = run.stretches.count == 1
            let stretches = isPlain ? run.stretches : text.stretches(in: first.units)
            guard stretches.count == 1 else {
                try place(SharedCluster(cluster: first, text: text), of: run, in: source)
                rest = rest.dropFirst()
                continue
            }

            // A rule is painted after each cluster, so ruled clusters go one at a time.
            let stretch = text.stretches[stretches.lowerBound]
            let isRuled = stretch.style.isUnderlined || stretch.style.isStruck
            let others = rest.dropFirst().prefix { next in
                guard !isRuled, next.run == first.run, next.isMark == first.isMark else { return false }
                return isPlain || next.units.clamped(to: stretch.units) == next.units
            }
            try place(rest.prefix(1 + others.count), of: run, stretch: stretches.lowerBound, in: source)
            rest = rest[others.endIndex...]
        }
        return items
    }

    private mutating func place(
        _ clusters: ArraySlice<Cluster>, of run: ShapedRun, stretch: Int, in buffer: GlyphBuffer
    ) throws {
        let em = em(of: run)
        let origin = origin(of: run)

        let kind: TextBlock.Item.Kind
        if let picture = run.picture {
            kind = .picture(picture.frame(at: origin, em: em))
        } else {
            kind = .glyphs(try glyphRun(for: clusters, of: run, in: buffer, at: origin, em: em))
            noteUse(of: run.entry)
        }
        items.append(TextBlock.Item(kind: kind, style: stretch))

        let style = text.stretches[stretch].style
        let isRuled = style.isUnderlined || style.isStruck
        for cluster in clusters {
            let width = cluster.advance * fontSize
            pen.x += width
            if isRuled { addRules(of: stretch...stretch, width: width, baseline: origin.y, em: em) }
        }
    }

    private mutating func place(_ shared: SharedCluster, of run: ShapedRun, in buffer: GlyphBuffer) throws {
        let cluster = shared.cluster
        let em = em(of: run)
        let origin = origin(of: run)

        let whole = try glyphRun(for: [cluster], of: run, in: buffer, at: origin, em: em)
        var isTextGiven = false
        for part in shared.parts(of: whole.glyphs, shapedAs: buffer.glyphs[cluster.glyphs]) {
            var glyphs = whole
            glyphs.glyphs = part.glyphs
            glyphs.shownUnits = part.units
            for index in part.glyphs.indices where isTextGiven {
                glyphs.glyphs[index].cluster = 0..<0
            }
            isTextGiven = isTextGiven || !part.glyphs.isEmpty
            items.append(TextBlock.Item(kind: .glyphs(glyphs), style: part.stretch))
        }
        noteUse(of: run.entry)

        // A letter is ruled if any of its characters is.
        let letters = shared.letters
        let width = cluster.advance * fontSize / Double(letters.count)
        for letter in letters {
            pen.x += width
            addRules(of: text.stretches(in: letter), width: width, baseline: origin.y, em: em)
        }
    }

    private func em(of run: ShapedRun) -> Double {
        text.style(of: run).scale * fontSize
    }

    /// Where the pen is on the run's own baseline.
    private func origin(of run: ShapedRun) -> Point {
        Point(pen.x, pen.y - text.style(of: run).rise * fontSize)
    }

    private mutating func noteUse(of font: FontEntry) {
        if !usedFonts.contains(where: { $0.isSameFont(as: font) }) { usedFonts.append(font) }
    }

    private func glyphRun(
        for clusters: ArraySlice<Cluster>, of run: ShapedRun, in buffer: GlyphBuffer, at origin: Point, em: Double
    ) throws -> GlyphRun {
        var glyphs: [GlyphRun.Glyph] = []
        glyphs.reserveCapacity(clusters.count)
        var clusterOrigin = origin
        var firstUnit = buffer.units.count
        var endUnit = 0

        for cluster in clusters {
            var glyphOrigin = clusterOrigin
            for index in cluster.glyphs {
                let glyph = buffer.glyphs[index]
                let art = try run.font.art(of: glyph.id, emboldened: run.isEmboldened)
                let position = glyphOrigin + glyph.offset * em
                glyphs.append(GlyphRun.Glyph(id: glyph.id, position: position, art: art, cluster: cluster.units))
                glyphOrigin.x += glyph.advance * em
            }
            clusterOrigin.x += cluster.advance * fontSize
            firstUnit = min(firstUnit, cluster.units.lowerBound)
            endUnit = max(endUnit, cluster.units.upperBound)
        }

        return GlyphRun(
            embeddedFont: EmbeddedFont(entry: run.entry, font: run.font, isEmboldened: run.isEmboldened),
            fontSize: em,
            glyphs: glyphs,
            isRightToLeft: clusters.first?.level.isRightToLeft == true,
            isSlanted: run.isSlanted,
            units: buffer.units,
            shownUnits: firstUnit..<endUnit)
    }

    /// Adds the underline and the strike that end at the pen, each for the first of the stretches that has one.
    private mutating func addRules(of stretches: ClosedRange<Int>, width: Double, baseline: Double, em: Double) {
        let underlined = stretches.first { text.stretches[$0].style.isUnderlined }
        let struck = stretches.first { text.stretches[$0].style.isStruck }
        for case (let stretch?, let drop) in [(underlined, Self.underlineDrop), (struck, Self.strikeDrop)] {
            let low = Point(pen.x - width, baseline + drop * em)
            let high = Point(pen.x, baseline + (drop + Self.ruleThickness) * em)
            items.append(TextBlock.Item(kind: .rule(Rect(low: low, high: high)), style: stretch))
        }
    }
}

/// A cluster with text from several stretches, such as a letter whose vowel sign has another colour.
///
/// Each glyph goes to the stretch of the character that it shows. A ligature is divided evenly among its letters.
private struct SharedCluster {
    /// What one stretch shows of the cluster.
    struct Part {
        let stretch: Int
        let units: Range<Int>
        var glyphs: [GlyphRun.Glyph] = []
    }

    /// Dividing needs the letters one by one, which is not worth it for more than a real ligature has.
    private static let mostDividedUnits = 32

    let cluster: Cluster
    let text: StyledText

    /// The code units of each of its letters, from left to right.
    var letters: [Range<Int>] { letters(in: cluster.units) }

    /// From left to right. `placed` are the glyphs of the cluster, which were shaped as `shaped`.
    func parts(of placed: [GlyphRun.Glyph], shapedAs shaped: ArraySlice<ShapedGlyph>) -> [Part] {
        let stretches = text.stretches(in: cluster.units)
        var parts = stretches.map { Part(stretch: $0, units: text.stretches[$0].units.clamped(to: cluster.units)) }
        func add(_ glyph: GlyphRun.Glyph, forUnit unit: Int) {
            parts[text.stretch(at: unit) - stretches.lowerBound].glyphs.append(glyph)
        }

        for (glyph, shape) in zip(placed, shaped) {
            let source = cluster.units.contains(shape.source) ? shape.source : cluster.units.lowerBound
            let isDivisible = shape.advance > 0 && glyph.art.allSatisfy(\.isOutline)
            let letters = isDivisible ? dividedLetters(from: source, among: shaped) : []
            if letters.isEmpty { add(glyph, forUnit: source) }

            for (index, letter) in letters.enumerated() {
                let width = shape.advance / Double(letters.count)
                let left = index == 0 ? -.infinity : width * Double(index)
                let right = index == letters.count - 1 ? .infinity : width * Double(index + 1)
                var slice = glyph
                slice.shownPart = left...right
                add(slice, forUnit: letter.lowerBound)
            }
        }

        parts.removeAll(where: \.units.isEmpty)
        return cluster.level.isRightToLeft ? parts.reversed() : parts
    }

    /// The letters of the glyph that starts at `source`, or none if they are all painted alike.
    private func dividedLetters(from source: Int, among shaped: ArraySlice<ShapedGlyph>) -> [Range<Int>] {
        guard cluster.units.count <= Self.mostDividedUnits else { return [] }
        let next = shaped.filter { $0.advance > 0 && $0.source > source }.map(\.source).min()
        let letters = letters(in: (source..<(next ?? .max)).clamped(to: cluster.units))
        let paints = letters.map { text.stretches[text.stretch(at: $0.lowerBound)].style.paint }
        return Set(paints).count > 1 ? letters : []
    }

    /// From left to right. A conjunct is one letter, since its consonants do not stand side by side.
    private func letters(in units: Range<Int>) -> [Range<Int>] {
        var letters: [Range<Int>] = []
        var start = units.lowerBound
        var followsVirama = false
        for character in String(decoding: text.units[units], as: UTF16.self) {
            let end = start + character.utf16.count
            if let last = letters.last, followsVirama || text.units[start].isDefaultIgnorable {
                letters[letters.count - 1] = last.lowerBound..<end
            } else {
                letters.append(start..<end)
            }
            followsVirama = character.unicodeScalars.last?.properties.canonicalCombiningClass == .virama
            start = end
        }
        return cluster.level.isRightToLeft ? letters.reversed() : letters
    }
}
