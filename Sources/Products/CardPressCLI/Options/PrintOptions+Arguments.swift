import CardFormats
import CardModel
import Geometry
import Printing

extension PrintSheet.Options {
    init(_ arguments: Arguments) throws {
        self.init()
        try readPaper(from: arguments)

        let marginHint = "give a length with a unit, such as 5mm"
        let gapHint = "give a length with a unit, such as 2mm"
        margin = try arguments.value(of: .margin, hint: marginHint, parse: PrintedMeasure.distance) ?? margin
        gap = try arguments.value(of: .gap, hint: gapHint, parse: PrintedMeasure.distance) ?? gap
        duplex = try arguments.choice(.duplex, as: Imposition.Duplex.self)

        let sizeHint = "use a preset such as poker, or a size such as 63x88mm"
        cardSize = try arguments.value(of: .cardSize, hint: sizeHint, parse: PrintedMeasure.size)

        if duplex == nil { try arguments.forbid(.backOffset, because: "needs --duplex") }
        let offsetHint = "give two lengths with units, such as 1mm,-0.5mm"
        backOffset = try arguments.value(of: .backOffset, hint: offsetHint, parse: PrintedMeasure.offset) ?? .zero
    }

    private mutating func readPaper(from arguments: Arguments) throws {
        guard let text = arguments[.paper] else { return }
        let named = Paper(rawValue: text.lowercased())
        if named == .card { try arguments.forbid(.margin, .gap, because: "cannot go with --paper card") }

        if let named {
            paper = named.size.flatMap(PrintedMeasure.points)
        } else {
            let hint = "use a4, letter, card or a size such as 210x297mm"
            paper = try arguments.value(of: .paper, hint: hint, parse: PrintedMeasure.size)
        }
    }
}

/// Reads measures on paper, and gives them in points. What cannot be printed is nil.
private enum PrintedMeasure {
    /// From `5mm`.
    static func distance(from text: String) -> Double? {
        guard let distance = length(from: text), distance >= 0 else { return nil }
        return distance
    }

    /// From `1mm,-0.5mm`.
    static func offset(from text: String) -> Point? {
        let parts = text.split(separator: ",").map(String.init)
        guard parts.count == 2, let x = length(from: parts[0]), let y = length(from: parts[1]) else { return nil }
        return Point(x, y)
    }

    /// From `poker` or `63x88mm`.
    static func size(from text: String) -> Point? {
        guard let size = try? CardSize(parsing: text) else { return nil }
        return points(in: size)
    }

    static func points(in size: CardSize) -> Point? {
        guard let width = points(in: size.width), let height = points(in: size.height) else { return nil }
        return min(width, height) >= PrintSheet.pageSides.lowerBound ? Point(width, height) : nil
    }

    private static func length(from text: String) -> Double? {
        guard let length = try? Length(parsing: text) else { return nil }
        return points(in: length)
    }

    /// Pixels mean nothing on paper, so only 0 may go without a unit.
    private static func points(in length: Length) -> Double? {
        guard length.isPhysical || length.value == 0 else { return nil }

        let points = length.inPixels(dpi: Length.pointsPerInch, whole: 0)
        return abs(points) <= PrintSheet.pageSides.upperBound ? points : nil
    }
}
