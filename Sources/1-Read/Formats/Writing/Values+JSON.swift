import CardPressModel
import CardPressSupport
import CardPressTextFormats

extension Frame: JSONWritable {}
extension ImageElement.ContentMode: JSONWritable {}
extension ImageElement.FrameAnchor: JSONWritable {}
extension ImageElement.Flip: JSONWritable {}
extension TextElement.Alignment: JSONWritable {}
extension TextElement.VerticalAlignment: JSONWritable {}
extension Arrangement.Axis: JSONWritable {}
extension Arrangement.Alignment: JSONWritable {}
extension Arrangement.Justification: JSONWritable {}
extension Transform.Anchor: JSONWritable {}
extension FieldValue: JSONWritable {}
extension FormName: JSONWritable {}
extension VectorPath.FillRule: JSONWritable {}
extension ImageElement.Interpolation: JSONWritable {}
extension Effects.BlendMode: JSONWritable {}
extension TextStyle.Overflow: JSONWritable {}

extension VectorPath: JSONWritable {
    package var json: JSON {
        var object = ObjectWriter()
        write(to: &object)
        return object.json
    }
}

extension CornerRadii: JSONWritable {
    package var json: JSON { self == CornerRadii(topLeft) ? topLeft.json : clockwise.json }
}

extension IconStyle.Tint: JSONWritable {
    package var json: JSON {
        switch self {
        case .text: JSON(IconStyle.textColorName)
        case .paint(let paint): paint.json
        }
    }
}

extension IconStyle.Tone: JSONWritable {
    package var json: JSON {
        switch self {
        case .text: JSON(IconStyle.textColorName)
        case .color(let color): color.json
        }
    }
}

extension Padding: JSONWritable {
    /// In the shortest form that holds it.
    package var json: JSON {
        if self == Padding(top) { return top.json }
        if self == Padding(x: left, y: top) { return Pair(left, top).json }
        var object = ObjectWriter()
        object.add(.top, top, default: 0)
        object.add(.right, right, default: 0)
        object.add(.bottom, bottom, default: 0)
        object.add(.left, left, default: 0)
        return object.json
    }
}

extension Length: JSONWritable {
    package var json: JSON {
        if isAuto { return JSON(Self.autoName) }
        return unit == .pixels ? JSON(value) : JSON(value.plain + unit.rawValue)
    }
}

extension Pair: JSONWritable {
    package var json: JSON { [x, y].json }
}

extension CardSize: JSONWritable {
    package var json: JSON { presetName?.json ?? Pair(width, height).json }
}

extension Transform: JSONWritable {
    package var json: JSON {
        var object = ObjectWriter()
        if position == nil || anchor != nil { object.add(.offset, offset, default: [0, 0]) }
        object.add(.position, position)
        object.add(.anchor, anchor)
        object.add(.size, size)
        object.add(.rotation, rotation, default: 0)
        return object.json
    }
}

extension Shadow: JSONWritable {
    package var json: JSON {
        var object = ObjectWriter()
        object.add(.color, color)
        object.add(.radius, radius)
        object.add(.offset, offset)
        return object.json
    }
}

extension Border: JSONWritable {
    package var json: JSON {
        var object = ObjectWriter()
        object.add(.color, color)
        object.add(.width, width)
        object.add(.dash, dash, default: [])
        return object.json
    }
}

extension Paint: JSONWritable {
    package var json: JSON {
        if case .color(let color) = self { return color.json }
        let gradient = asGradient
        var object = ObjectWriter()
        switch gradient.course {
        case .linear(let angle):
            object.add(.linear, gradient.colors)
            object.add(.angle, angle)
        case .radial(let center):
            object.add(.radial, gradient.colors)
            object.add(.center, [center.x, center.y], default: [0.5, 0.5])
        }
        object.add(.stops, gradient.stops)
        object.add(.dither, gradient.dithers, default: false)
        return object.json
    }
}

extension Color: JSONWritable {
    /// Hexadecimal where that is exact.
    package var json: JSON {
        let bytes = parts.map { Int($0 * 255, within: 0...255) }
        guard bytes.map({ Double($0) / 255 }) == parts else { return parts.json }
        let written = alpha == 1 ? bytes.dropLast() : bytes[...]
        return JSON("#" + written.map(\.hexByte).joined())
    }
}

extension ImageSource: JSONWritable {
    package var json: JSON {
        switch self {
        case .file(let path): JSON(path)
        case .bytes(let bytes): JSON("data:;base64," + Base64.encode(bytes))
        }
    }
}
