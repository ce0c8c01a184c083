/// What is added at the end of a line, though the text does not hold it.
enum LineEndMark: String {
    /// The line breaks at a soft hyphen.
    case hyphen = "-"
    /// The rest of the text is cut.
    case ellipsis = "…"
}

/// Shapes what is drawn with a text but is not in it: the marks at the ends of lines, whose style depends on where
/// the lines end, and the markers of lists.
struct MarkShaper {
    let text: StyledText
    let chooser: FallbackChooser

    /// The mark takes the style of `model`, a cluster of the text, and the direction of that cluster's paragraph.
    func shape(_ mark: LineEndMark, like model: Cluster) throws -> GlyphBuffer {
        let units = Array(mark.rawValue.utf16)
        let analysis = TextAnalysis(units, language: "", wraps: false)
        var buffer = try shape(units, analysis: analysis, stretch: text.stretch(at: model.units.lowerBound))
        for index in buffer.clusters.indices {
            buffer.clusters[index].level = model.baseLevel
            buffer.clusters[index].baseLevel = model.baseLevel
        }
        return buffer
    }

    /// `baseLevel` is that of the marker's list. From right to left, a number has its full stop on the left.
    func shape(_ marker: StyledText.Marker, baseLevel: BidiLevel) throws -> GlyphBuffer {
        let units = Array(marker.text.utf16)
        let analysis = TextAnalysis(marker: units, baseLevel: baseLevel)
        return try shape(units, analysis: analysis, stretch: marker.stretch)
    }

    /// The width of the hyphen that a break after a cluster shows, by the index of each cluster that ends in a soft one.
    func hyphenWidths(in buffer: GlyphBuffer) throws -> [Int: Double] {
        guard buffer.units.contains(.softHyphen) else { return [:] }
        var widths: [Int: Double] = [:]
        var widthsByStretch: [Int: Double] = [:]
        for (index, cluster) in buffer.clusters.enumerated() where buffer.units[cluster.units].last == .softHyphen {
            let stretch = text.stretch(at: cluster.units.lowerBound)
            let width = try widthsByStretch[stretch] ?? shape(.hyphen, like: cluster).advance
            widthsByStretch[stretch] = width
            widths[index] = width
        }
        return widths
    }

    private func shape(_ units: [UInt16], analysis: TextAnalysis, stretch: Int) throws -> GlyphBuffer {
        var shaper = Shaper(units, of: text, analysis: analysis, chooser: chooser)
        try shaper.shape(
            Passage(units: units.indices, stretches: stretch...stretch), style: text.stretches[stretch].style)

        var buffer = shaper.buffer
        for index in buffer.clusters.indices {
            buffer.clusters[index].isMark = true
        }
        return buffer
    }
}
