import CardPressSupport

/// Turns code units into glyphs and clusters, one passage after another.
struct Shaper {
    private(set) var buffer: GlyphBuffer
    private(set) var chooser: FallbackChooser
    private let resolver: FontResolver
    private let analysis: TextAnalysis
    private let text: StyledText

    /// `units` are those of `text`, or of a mark that is added to it.
    init(_ units: [UInt16], of text: StyledText, analysis: TextAnalysis, chooser: FallbackChooser) {
        buffer = GlyphBuffer(units: units)
        self.chooser = chooser
        self.analysis = analysis
        resolver = FontResolver(fonts: chooser.fonts, options: text.fontOptions)
        self.text = text
    }

    mutating func shape(_ passage: Passage) throws {
        let range = passage.units
        let style = text.stretches[passage.stretches.lowerBound].style
        let preferred = resolver.relative(of: style.font, for: style)

        // A mark that follows a picture has the picture's style, but is text.
        if let aspect = style.pictureAspect, buffer.units[range.lowerBound] == .objectReplacement {
            let picture = InlinePicture(aspect: aspect, height: style.pictureHeight)
            buffer.runs.append(try makeRun(of: passage, in: preferred, style: style, picture: picture))
            let spacing = spacing(at: range.lowerBound, scale: style.scale)
            let cluster = makeCluster(
                range, advance: picture.advance * style.scale, scale: style.scale, spacing: spacing)
            buffer.clusters.append(cluster)
            return
        }

        let wanted = resolver.wantedStyle(of: style.font, for: style)
        let listed = resolver.options.fallbacks.map { resolver.relative(of: $0, for: style) }
        for choice in try chooser.choose(for: buffer.units[range], preferred: preferred, listed: listed, style: wanted)
        {
            let run = try makeRun(of: passage, in: choice.entry, style: style, picture: nil)
            var start = choice.units.lowerBound
            while start < choice.units.upperBound {
                let end = endOfRun(from: start, limit: choice.units.upperBound)
                buffer.runs.append(run)
                try addGlyphs(for: start..<end, of: run, scale: style.scale)
                start = end
            }
        }
    }

    private func makeRun(of passage: Passage, in chosen: FontEntry, style: StyledText.Style, picture: InlinePicture?)
        throws -> ShapedRun
    {
        let (entry, isEmboldened) = try resolver.instance(of: chosen, for: style)
        let font = try entry.font()
        return ShapedRun(
            entry: entry, font: font, stretches: passage.stretches, isEmboldened: isEmboldened,
            isSlanted: style.isItalic && !entry.style.isItalic && !font.hasColor, picture: picture)
    }

    /// A run has one direction and one script, and a line feed is a run of its own.
    private func endOfRun(from start: Int, limit: Int) -> Int {
        guard buffer.units[start] != .lineFeed else { return start + 1 }
        let level = analysis.levels[start]
        let script = analysis.scripts[start]
        let change = (start + 1..<limit).first { index in
            buffer.units[index] == .lineFeed || analysis.levels[index] != level || analysis.scripts[index] != script
        }
        return change ?? limit
    }

    private mutating func addGlyphs(for range: Range<Int>, of run: ShapedRun, scale: Double) throws {
        let start = range.lowerBound
        let spacing = spacing(at: start, scale: scale)
        guard buffer.units[start] != .lineFeed else {
            let cluster = makeCluster(range, advance: 0, scale: scale, spacing: spacing)
            buffer.clusters.append(cluster)
            return
        }

        let options = ShapingOptions(
            script: analysis.scripts[start],
            isRightToLeft: analysis.levels[start].isRightToLeft,
            language: chooser.language,
            usesLigatures: spacing == 0,
            features: resolver.options.features,
            tracesSources: run.stretches.count > 1)
        let glyphs = try run.font.shape(buffer.units, range: range, options: options)

        var index = 0
        while index < glyphs.count {
            let firstUnit = glyphs[index].cluster
            var end = index + 1
            while end < glyphs.count, glyphs[end].cluster == firstUnit {
                end += 1
            }
            let nextUnit = end < glyphs.count ? glyphs[end].cluster : range.upperBound
            let units = firstUnit..<max(firstUnit, nextUnit)
            let cluster = makeCluster(units, advance: 0, scale: scale, spacing: spacing, glyphs: glyphs[index..<end])
            if units.count > 1, units.dropFirst().contains(where: followsInvisibleBreak) {
                try addParts(of: cluster, in: run)
            } else {
                buffer.clusters.append(cluster)
            }
            index = end
        }
    }

    private func followsInvisibleBreak(_ index: Int) -> Bool {
        let previous = buffer.units[index - 1]
        guard analysis.mayBreakBefore[index] else { return false }
        return previous == .softHyphen || previous == .zeroWidthSpace || analysis.hyphenPlaces.contains(index)
    }

    /// Shapes a ligature again, apart at each place where a line may break in it.
    private mutating func addParts(of ligature: Cluster, in run: ShapedRun) throws {
        let firstPart = buffer.clusters.count
        var start = ligature.units.lowerBound
        for end in ligature.units.dropFirst().filter(followsInvisibleBreak) + [ligature.units.upperBound] {
            try addGlyphs(for: start..<end, of: run, scale: ligature.scale)
            start = end
        }

        let parts = firstPart..<buffer.clusters.count
        if !parts.isEmpty { buffer.breakableLigatures[firstPart] = BreakableLigature(whole: ligature, parts: parts) }
    }

    /// A cluster of the last run, whose glyphs are added to the buffer. `advance` is the room that it takes besides
    /// them and its spacing.
    private mutating func makeCluster(
        _ units: Range<Int>, advance: Double, scale: Double, spacing: Double, glyphs: ArraySlice<ShapedGlyph> = []
    ) -> Cluster {
        let start = units.lowerBound
        let spacing = spacing != 0 && buffer.units[start].isDefaultIgnorable ? 0 : spacing

        let firstGlyph = buffer.glyphs.count
        var advance = advance + spacing
        for glyph in glyphs {
            advance += glyph.advance * scale
            buffer.glyphs.append(glyph)
        }

        return Cluster(
            units: units,
            glyphs: firstGlyph..<buffer.glyphs.count,
            run: buffer.runs.count - 1,
            advance: advance,
            spacing: spacing,
            scale: scale,
            level: analysis.levels[start],
            baseLevel: analysis.baseLevels[start],
            firstUnit: buffer.units[start],
            mayBreakBefore: analysis.mayBreakBefore[start])
    }

    private func spacing(at index: Int, scale: Double) -> Double {
        guard text.letterSpacing != 0, !analysis.scripts[index].joinsLetters else { return 0 }
        return text.letterSpacing * scale
    }
}

/// Text that is shaped as one. A change of colour or of rule within a word does not end it, so that the letters join,
/// reorder and kern as they do without one.
struct Passage {
    let units: Range<Int>
    /// The numbers of the stretches that it has text from. The first gives it its style.
    let stretches: ClosedRange<Int>
}

extension StyledText {
    /// They cover the text in order, and none is empty.
    var passages: [Passage] {
        var passages: [Passage] = []
        for (number, stretch) in stretches.enumerated() where !stretch.units.isEmpty {
            var rest = stretch.units
            if let last = passages.last {
                let end = endOfText(in: stretch, joining: stretches[last.stretches.lowerBound].style)
                if end > rest.lowerBound {
                    passages[passages.count - 1] = Passage(
                        units: last.units.lowerBound..<end, stretches: last.stretches.lowerBound...number)
                    rest = end..<rest.upperBound
                }
            }
            if !rest.isEmpty { passages.append(Passage(units: rest, stretches: number...number)) }
        }
        return passages
    }

    /// The style that a run was shaped in.
    func style(of run: ShapedRun) -> Style {
        stretches[run.stretches.lowerBound].style
    }

    /// How far the passage before a stretch goes on into it. Even in another font or size, the marks at its start
    /// stay with their letter, since they cannot be shaped alone.
    private func endOfText(in stretch: Stretch, joining previous: Style) -> Int {
        let start = stretch.units.lowerBound
        guard previous.pictureAspect == nil, stretch.style.pictureAspect == nil else { return start }
        var isInsideWord: Bool { !units[start - 1].endsWord && !units[start].endsWord }
        if stretch.style.isShapedLike(previous), isInsideWord { return stretch.units.upperBound }

        guard units[start] > .delete, units[start - 1] != .space, units[start - 1] != .lineFeed else { return start }
        let marks = String(decoding: units[stretch.units], as: UTF16.self).unicodeScalars.prefix(while: \.needsBase)
        return marks.reduce(start) { $0 + $1.utf16.count }
    }
}

extension StyledText.Style {
    fileprivate func isShapedLike(_ other: Self) -> Bool {
        font === other.font && isBold == other.isBold && isItalic == other.isItalic && scale == other.scale
            && rise == other.rise
    }
}

extension UInt16 {
    /// Whether it is a space or a punctuation mark.
    fileprivate var endsWord: Bool {
        guard let scalar = Unicode.Scalar(self) else { return false }
        return scalar.properties.isWhitespace || Character(scalar).isPunctuation
    }
}

extension Unicode.Scalar {
    fileprivate var needsBase: Bool {
        switch properties.generalCategory {
        case .nonspacingMark, .spacingMark, .enclosingMark: true
        default: properties.isEmojiModifier
        }
    }
}

/// Finds the member of a family, and the instance of a variable font, that a stretch is set in.
struct FontResolver {
    /// From this weight on, CSS's `bolder` is black and not bold (CSS Fonts 4, section 2.2.1).
    private static let leastBoldWeight = 550.0

    let fonts: FontSet
    let options: FontOptions

    /// The weight and slant to look for in a font's family. Bold never makes a heavy font lighter.
    func wantedStyle(of font: FontEntry, for style: StyledText.Style) -> FontStyle {
        var wanted = font.style
        if let weight = options.weight {
            wanted.weight = style.isBold ? Int(Self.bolder(than: Double(weight))) : weight
        } else if style.isBold {
            wanted.weight = max(FontStyle.bold, wanted.weight)
        }
        if style.isItalic { wanted.isItalic = true }
        return wanted
    }

    func relative(of font: FontEntry, for style: StyledText.Style) -> FontEntry {
        let wanted = wantedStyle(of: font, for: style)
        return fonts.relative(of: font, style: wanted, matching: options.weight == nil ? .byName : .byNumber)
    }

    /// A font that is not variable is its own instance. One that is too light is emboldened, to imitate bold.
    func instance(of entry: FontEntry, for style: StyledText.Style) throws -> (entry: FontEntry, isEmboldened: Bool) {
        guard options.movesAxes else {
            return (entry: entry, isEmboldened: style.isBold && entry.style.weight < FontStyle.semiBold)
        }

        let axes = try entry.font().axes
        let hasWeightAxis = axes.contains { $0.tag == .weightAxis }
        let weightOnAxis = hasWeightAxis ? options.value(on: .weightAxis) : nil
        let plainWeight = weightOnAxis ?? options.weight.map(Double.init)
        let weight = plainWeight.map { style.isBold ? Self.bolder(than: $0) : $0 }

        let coordinates = axes.map { axis in
            let wanted = axis.tag == .weightAxis ? weight : options.value(on: axis.tag)
            return wanted?.clamped(axis.minimum, axis.maximum) ?? axis.value
        }
        let moved = fonts.instance(of: entry, axes: axes, at: coordinates)

        // A value for the axis is clamped to it, and asks for no imitation.
        let isHeavyWanted = weightOnAxis == nil && options.weight ?? FontStyle.regular >= FontStyle.semiBold
        let isLight = moved.style.weight < FontStyle.semiBold
        return (entry: moved, isEmboldened: (style.isBold || isHeavyWanted) && isLight)
    }

    /// Unlike in CSS, a light weight becomes bold too. Regular would be the same font in most families.
    private static func bolder(than weight: Double) -> Double {
        max(weight, Double(weight < leastBoldWeight ? FontStyle.bold : FontStyle.black))
    }
}
