import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// What `shape` may say besides the name of a frame.
enum FormName: String, CaseIterable {
    case line
    case star
    case polygon
}

extension Fields {
    private static let standardPointCount = 5

    /// Nil if the shape is a frame. A `path` needs no `shape` beside it, and wins over one.
    func form() -> ShapeElement.Form? {
        if !has(.path) { warn(ofIdle: .fillRule, without: #"a "path""#) }
        if let path = vectorPath() { return .path(path) }

        let name = self[.shape]?.string.flatMap { FormName(rawValue: $0.trimmed.lowercased()) }
        switch name {
        case .star:
            return .star(points: pointCount())
        case .polygon:
            return .polygon(points: pointCount())
        case .line, nil:
            if self[.shape]?.provenance != .data { warn(ofIdle: .points, without: "a star or a polygon") }
            return name == .line ? .line : nil
        }
    }

    private func pointCount() -> Int {
        let counts = ShapeElement.Form.pointCounts
        let range = Double(counts.lowerBound)...Double(counts.upperBound)
        return read(.points) { try $0.asWholeNumber(in: range) } ?? Self.standardPointCount
    }
}

extension JSON {
    /// As `asFrame`, with the other shapes among the suggestions.
    func asShapeFrame() throws -> Frame {
        guard let name = string?.trimmed, Double(decimal: name) == nil else { return try asFrame() }
        if let frame = try? asFrame() { return frame }
        let names = Frame.allCases.map(\.rawValue) + FormName.allCases.map(\.rawValue)
        throw Failure(.invalidValue, "unknown name \(name.quoted)", hint: name.suggestion(from: names))
    }
}
