/// One line of a text. Its measures are in multiples of the text's size.
struct Line {
    /// Without the spaces at its end.
    var clusters: Range<Int>
    /// With its mark.
    var width: Double
    /// The largest scale on the line.
    var scale: Double
    var endsParagraph: Bool
    var mark: LineEndMark?
}

extension [Line] {
    /// Their height in multiples of the line height.
    var totalScale: Double { reduce(0) { $0 + $1.scale } }

    var greatestWidth: Double { reduce(0) { Swift.max($0, $1.width) } }
}
