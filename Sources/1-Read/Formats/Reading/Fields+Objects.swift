import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The values that are objects with keys of their own.
extension Fields {
    /// In a stack, an empty cell leaves a side of the size at `auto`.
    func transform(isInStack: Bool = false) -> Transform {
        var transform = Transform()
        guard let fields = object(.transform, keys: .transform) else { return transform }
        transform.offset = fields.read(.offset) { try $0.asPair() } ?? transform.offset
        transform.size = fields.read(.size) { try $0.asBoxSize(standard: isInStack ? .auto : .percent(100)) }
        transform.rotation = fields.read(.rotation) { try $0.asAngle() } ?? transform.rotation
        transform.position = fields.read(.position) { try $0.asPair() }
        transform.anchor = fields.read(.anchor) { try $0.asChoice() }
        if !fields.has(.position) { fields.warn(ofIdle: .anchor, without: #"a "position""#) }

        // The model adds an offset to a position only if there is an anchor.
        if transform.position != nil, transform.offset != [0, 0] { transform.anchor = transform.anchor ?? .topLeft }
        return transform
    }

    func shadows() -> [Shadow] {
        guard has(.shadow) else { return [] }
        let all = objects(.shadow, keys: .shadow)
        guard all.count <= Limit.shadows else { return read(.shadow) { _ in throw Limit.tooManyShadows } ?? [] }
        return all.map { fields in
            var shadow = Shadow()
            shadow.color = fields.read(.color) { try $0.asColor() } ?? shadow.color
            shadow.radius = fields.read(.radius) { try $0.asSize() } ?? shadow.radius
            shadow.offset = fields.read(.offset) { try $0.asPair() } ?? shadow.offset
            return shadow
        }
    }

    /// What it leaves out is as in `standard`.
    func border(standard: Border) -> Border? {
        guard let fields = object(.border, keys: .border) else { return nil }
        var border = standard
        border.color = fields.paint(.color) ?? border.color
        border.width = fields.read(.width) { try $0.asSize() } ?? border.width
        border.dash = fields.read(.dash) { try $0.asSizeList() } ?? border.dash
        return border
    }

    /// A colour, or an object that describes a gradient.
    func paint(_ key: Key) -> Paint? {
        guard self[key]?.members != nil, let gradient = object(key, keys: .gradient) else {
            return read(key) { .color(try $0.asColor()) }
        }
        let isLinear = gradient[.linear] != nil
        let isRadial = gradient[.radial] != nil
        guard isLinear != isRadial else {
            return read(key) { _ in
                throw Failure(
                    .invalidValue, #"a gradient needs either "linear" or "radial""#,
                    hint: #"write {"linear": ["red", "blue"]}"#)
            }
        }

        guard let colors = gradient.read(isLinear ? .linear : .radial, Self.gradientColors) else { return nil }
        let stops = gradient.read(.stops) { try Self.stops($0, count: colors.count) }
        let dithers = gradient.read(.dither) { try $0.asFlag() } ?? false
        return Paint(
            Paint.Gradient(colors, course: gradient.course(isLinear: isLinear), stops: stops, dithers: dithers))
    }

    /// A name, or an object with a path.
    func frame() -> (named: Frame?, path: VectorPath?) {
        guard let value = self[.frame] else { return (nil, nil) }
        guard value.members != nil, let fields = object(.frame, keys: .framePath) else {
            return (read(.frame) { try $0.asFrame() }, nil)
        }
        guard fields.has(.path) else {
            let failure = Failure(
                .invalidValue, #"the frame has no "path""#, hint: #"write {"path": "M0 0 L9 0 L4 7 Z"}, or a name"#)
            return (read(.frame) { _ in throw failure }, nil)
        }
        return (nil, fields.vectorPath())
    }

    func vectorPath() -> VectorPath? {
        guard var path = read(.path, { try $0.asVectorPath() }) else { return nil }
        path.fillRule = read(.fillRule) { try $0.asChoice() } ?? path.fillRule
        return path
    }

    private func course(isLinear: Bool) -> Paint.Gradient.Course {
        guard isLinear else { return read(.center) { .radial(center: try $0.asFractionPair()) } ?? .radial() }
        warn(ofIdle: .center, without: #""radial""#)
        return read(.angle) { .linear(angle: try $0.asAngle()) } ?? .linear()
    }

    private static func gradientColors(_ list: JSON) throws -> [Color] {
        guard let items = list.items, items.count >= 2 else {
            throw list.mismatch("two or more colours", #"write ["red", "blue"]"#)
        }
        return try items.map { try $0.asColor() }
    }

    private static func stops(_ list: JSON, count: Int) throws -> [Double] {
        let stops = try list.items?.map { try $0.asFraction() }
        guard let stops, stops.count == count, stops == stops.sorted() else {
            throw Failure(
                .invalidValue, "expected \(count) rising numbers in 0...1", hint: "give one stop for each colour")
        }
        return stops
    }
}
