/// What is added at the end of a line, though the text does not hold it.
enum LineEndMark: String {
    /// The line breaks inside a word.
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

    /// The width of the hyphen that a break after a cluster shows, by the index of each cluster that ends in a soft one
    /// or before one of those code units.
    func hyphenWidths(in buffer: GlyphBuffer, before places: Set<Int>) throws -> [Int: Double] {
        guard !places.isEmpty || buffer.units.contains(.softHyphen) else { return [:] }
        var widths: [Int: Double] = [:]
        var widthsByStretch: [Int: Double] = [:]
        for (index, cluster) in buffer.clusters.enumerated()
        where buffer.units[cluster.units].last == .softHyphen || places.contains(cluster.units.upperBound) {
            let stretch = text.stretch(at: cluster.units.lowerBound)
            let width = try widthsByStretch[stretch] ?? shape(.hyphen, like: cluster).advance
            widthsByStretch[stretch] = width
            widths[index] = width
        }
        return widths
    }

    private func shape(_ units: [UInt16], analysis: TextAnalysis, stretch: Int) throws -> GlyphBuffer {
        var shaper = Shaper(units, of: text, analysis: analysis, chooser: chooser)
        try shaper.shape(Passage(units: units.indices, stretches: stretch...stretch))

        var buffer = shaper.buffer
        for index in buffer.clusters.indices {
            buffer.clusters[index].isMark = true
        }
        return buffer
    }
}

/// The markers and indents of a text's lists. Its measures are in multiples of the text's size.
struct ShapedLists {
    /// An item's bullet or number.
    struct Marker {
        let buffer: GlyphBuffer
        let scale: Double

        /// Between it and the item's text.
        var gap: Double { ShapedLists.markerGap * scale }
    }

    /// How a line that starts with some cluster is set.
    struct Placement {
        /// The number of the outermost list that it is in.
        let outermostList: Int
        /// From the edge of that list to the text.
        let indent: Double
        /// Set on the first line of an item.
        let marker: Marker?
    }

    /// In ems of the marker.
    private static let markerGap = 0.4

    private let text: StyledText
    private let outermostLists: [Int]
    private var indents: [Double] = []
    /// By the code unit at which the item starts.
    private var markers: [Int: Marker] = [:]

    /// Nil for a text that has no list. Each list is indented by its widest marker, so its items start in one column.
    init?(_ text: StyledText, analysis: TextAnalysis, shaper: MarkShaper) throws {
        guard !text.listParents.isEmpty else { return nil }
        self.text = text
        outermostLists = text.outermostLists

        var columns = [Double](repeating: 0, count: text.listParents.count)
        for marker in text.markers {
            let stretch = text.stretches[marker.stretch]
            let start = stretch.units.lowerBound
            guard let list = stretch.style.list, start < text.units.count else { continue }

            let buffer = try shaper.shape(marker, baseLevel: analysis.baseLevels[start])
            let shaped = Marker(buffer: buffer, scale: stretch.style.scale)
            markers[start] = shaped
            columns[list] = max(columns[list], buffer.advance + shaped.gap)
        }

        for (column, parent) in zip(columns, text.listParents) {
            indents.append(column + (parent.map { indents[$0] } ?? 0))
        }
    }

    /// Nil outside all lists.
    func placement(ofLineFrom cluster: Cluster) -> Placement? {
        let unit = cluster.units.lowerBound
        guard let list = text.stretches[text.stretch(at: unit)].style.list else { return nil }
        return Placement(outermostList: outermostLists[list], indent: indents[list], marker: markers[unit])
    }
}
