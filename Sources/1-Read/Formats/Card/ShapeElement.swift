import CardPressGeometry
import CardPressModel
import CardPressSupport
import CardPressTextFormats

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// A filled outline, or a line.
public struct ShapeElement: ElementContent, HasPanel {
    public final class Keys: KeyTable {
        public let shape = Key<Shape>("shape", .shape, default: .rectangle, "its outline")
        public let points = Key<Int>(
            "points", .pointCount, default: 5, "the number of points of a star or a polygon", .alsoKnownAs(["sides"]))
        public let path = Key<String?>(
            "path", .pathData, "SVG path data in the place of a shape; its bounds are stretched to the box",
            .alsoKnownAs(["d"]))
        public let fillRule = Key<VectorPath.FillRule>(
            "fillRule", .choice, default: .nonzero, "which points are inside the path", .needs("path"))
        public let color = Key<Paint?>(
            "color", .paint, "its paint; else it is black, or hollow if it has a border",
            .alsoKnownAs(["background", "backgroundColor", "fill"]))
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
    public var content: Element.Content { .shape(self) }
}

extension ShapeElement {
    /// Makes a shape.
    public init(_ shape: Shape = .rectangle, color: Paint? = nil, cornerRadius: CornerRadii? = nil) {
        values = KeyValues(.shape)
        self.shape = shape
        self.color = color
        self.cornerRadius = cornerRadius
    }

    /// Makes a shape of any outline.
    public init(_ path: VectorPath, color: Paint? = nil) {
        values = KeyValues(.shape)
        values.outline = path
        self.color = color
    }
}

extension Element {
    /// Of a shape. A `path` needs no `shape` beside it, and wins over one.
    package var outline: Frame { values.outline.map(Frame.path) ?? .shape(self.shape) }

    /// What draws a shape that is a line: its border, with a line's own defaults.
    package var lineBorder: Border {
        var border = self.border ?? Border()
        border.values.inherit(KeySet.border.all, from: Border(color: self.color, width: 2).values)
        return border
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// What fills the box of a card, a group or a text, behind it.
public struct Panel: KeyedObject {
    public final class Keys: KeyTable {
        public let backgroundColor = Key<Paint?>(
            "backgroundColor", .paint, "the paint behind it; on a card, #ffcc00", .alsoKnownAs(["background", "fill"]))
        public let frame = Key<Frame?>(
            "frame", .frame, "its outline, by name or as a path", .alsoKnownAs(["clipPath"]), .inheritedByBack)
        public let cornerRadius = Key<CornerRadii?>(
            "cornerRadius", .radii, "rounds a rectangle: one length, or four clockwise from the top left",
            .alsoKnownAs(["borderRadius"]))
        public let padding = Key<Padding>("padding", .padding, default: 0, "the room that is left free inside the box")
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension Panel {
    /// Sets the keys that are given.
    public init(_ background: Paint? = nil, frame: Frame? = nil, cornerRadius: CornerRadii? = nil) {
        values = KeyValues(.panel)
        self.backgroundColor = background
        self.frame = frame
        self.cornerRadius = cornerRadius
    }
}

/// What has the keys of a panel. An image has only its `frame` and `cornerRadius`, and a shape only the latter.
public protocol HasPanel: KeyedObject {}

extension HasPanel {
    /// The value of one of those keys.
    @inlinable public subscript<Value>(dynamicMember key: KeyPath<Panel.Keys, Key<Value>>) -> Value {
        get { values[Panel.keys[keyPath: key]] }
        set { values[Panel.keys[keyPath: key]] = newValue }
    }

    /// Its background, frame and corner radius together.
    public var panel: Panel {
        get { Panel(values: values[part: .panel]) }
        set { values[part: .panel] = newValue.values }
    }
}

extension KeyValues {
    /// Its `path` with its `fillRule`.
    fileprivate var outline: VectorPath? {
        get { self[ShapeElement.keys.path].map { VectorPath($0, fillRule: self[ShapeElement.keys.fillRule]) } }
        set {
            self[ShapeElement.keys.path] = newValue?.data
            if newValue?.fillRule == .evenOdd { self[ShapeElement.keys.fillRule] = .evenOdd }
        }
    }
}

extension ValueKind<Shape> {
    /// Beside a `path`, it may say anything.
    fileprivate static let shape: ValueKind = ValueKind(form: choice.form) { json, reader in
        reader[ShapeElement.keys.path.name]?.isAbsent == false ? try? json.asShape() : try json.asShape()
    } write: { shape, _ in
        JSON(shape.rawValue)
    }
}

extension ValueKind<Frame> {
    /// A name, or an object with a path.
    fileprivate static let frame: ValueKind = ValueKind(
        form: .oneOf([.names(Shape.frames.map(\.rawValue)), .object { .framePath }])
    ) { json, reader in
        guard json.members != nil else { return .shape(try json.asShape(among: Shape.frames)) }
        guard json.value(readAs: ShapeElement.keys.path) != nil else {
            throw Failure(
                .invalidValue, #"the frame has no "path""#, hint: #"write {"path": "M0 0 L9 0 L4 7 Z"}, or a name"#)
        }
        return try reader.wholeObject(json, keys: .framePath)?.outline.map(Frame.path)
    } write: { frame, _ in
        switch frame {
        case .shape(let shape):
            return JSON(shape.rawValue)
        case .path(let path):
            var values = KeyValues(.framePath)
            values.outline = path
            return values.json
        }
    }
}

extension ValueKind<Int> {
    private static let points = wholeNumber(3...1000)

    /// A table may give any number for the rows whose shape has no points.
    fileprivate static let pointCount: ValueKind = ValueKind(form: points.form) { json, reader in
        let keys = ShapeElement.keys
        let hasPath = reader[keys.path.name]?.isAbsent == false
        if !hasPath, [.star, .polygon].contains(reader.values[keys.shape]) { return try points.read(json, reader) }
        if !hasPath, reader[keys.shape.name]?.provenance != .data {
            reader.warn(ofIdle: keys.points, without: "a star or a polygon")
        }
        return try? points.read(json, reader)
    } write: {
        points.write($0, $1)
    }
}

extension ValueKind<String> {
    fileprivate static let pathData = ValueKind(.text) { json in
        let data = try json.asText()
        _ = try PathData(parsing: data)
        return data
    } write: {
        JSON($0)
    }
}

extension JSON {
    /// A name, or the Cards app's number for it.
    func asShape(among shapes: [Shape]? = nil) throws -> Shape {
        guard let text, Double(decimal: text) != nil else { return try asChoice(among: shapes) }
        return AppFormat.frames[try asWholeNumber(in: 0...Double(AppFormat.frames.count - 1))]
    }
}
