import CardPress
import CardPressBatch
import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Where the elements of one side of a card went, as `check` shows it.
struct LayoutListing {
    private let name: String
    private let side: Side
    private let measured: MeasuredCard

    init(_ face: PreparedCard.Face) {
        name = face.name
        side = face.side
        measured = MeasuredCard(face.layout)
    }

    /// A line for the picture, and one for each element.
    var lines: [String] {
        ["\(name): \(measured.width)×\(measured.height)"] + measured.elements.map { "  " + $0.line }
    }

    var json: JSON {
        JSON(object: [
            "side": JSON(side.rawValue),
            "width": JSON(measured.width),
            "height": JSON(measured.height),
            "elements": JSON(measured.elements.map(\.json)),
        ])
    }
}

extension MeasuredElement {
    /// An element stands further in than its group.
    fileprivate var line: String {
        let indent = String(repeating: "  ", count: depth)
        let place = "\(box.width.short(1))×\(box.height.short(1)) at \(box.x.short(1)),\(box.y.short(1))"
        guard let text else { return "\(indent)\(title): \(place)" }

        let fonts = text.fonts.joined(separator: " + ")
        return "\(indent)\(title): \(place), \(fonts) \(text.fontSize.short(1)) px, \(text.lines.count.counted("line"))"
    }

    fileprivate var json: JSON {
        JSON(
            object: ["type": JSON(kind.rawValue), "id": id.map(JSON.init), "path": JSON(path), "box": box.json],
            and: text?.json.members ?? [])
    }
}

extension MeasuredElement.FittedText {
    fileprivate var json: JSON {
        JSON(object: [
            "text": JSON(source),
            "font": fonts.first.map(JSON.init),
            "fonts": fonts.json,
            "fontSize": JSON(rounding: fontSize),
            "lines": JSON(lines.count),
            "truncated": JSON(isCut),
            "textBox": box.json,
        ])
    }
}

extension MeasuredElement.Box {
    fileprivate var json: JSON {
        JSON(object: [
            "x": JSON(rounding: x),
            "y": JSON(rounding: y),
            "width": JSON(rounding: width),
            "height": JSON(rounding: height),
            "rotation": JSON(rounding: rotation),
        ])
    }
}

extension JSON {
    /// To four decimals.
    fileprivate init(rounding measure: Double) {
        self.init((measure * 1e4).rounded() / 1e4)
    }
}
