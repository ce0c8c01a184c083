import Support

/// The keys that one kind of object may have.
package struct Keys: Sendable {
    package let names: [String]
    private let numbers: [String: Int]

    init(_ names: [String]) {
        self.names = names
        numbers = Dictionary(names.enumerated().flatMap { [($1, $0), ($1.folded, $0)] }) { first, _ in first }
    }

    func number(of key: String) -> Int? { numbers[key] ?? numbers[key.trimmed.folded] }

    package static let card: Keys = Keys([
        "$schema", "version", "id", "name", "tags", "count", "size", "dpi", "bleed", "cornerRadius", "backgroundColor",
        "language",
        "fonts", "icons", "back", "elements", "data", "lookups",
    ])
    private static let element = ["type", "id", "transform", "opacity", "shadow", "border", "if", "unless"]
    package static let image: Keys = Keys(element + ["image", "contentMode", "focus", "frame", "cornerRadius", "flip"])
    package static let text: Keys = Keys(
        element + [
            "text", "textColor", "textFont", "fontSize", "minFontSize", "lineLimit", "alignment", "verticalAlignment",
            "lineHeight",
            "letterSpacing", "language", "markup",
        ])
    package static let shape: Keys = Keys(element + ["shape", "color", "cornerRadius"])
    package static let transform: Keys = Keys(["size", "offset", "position", "rotation"])
    package static let shadow: Keys = Keys(["color", "radius", "offset"])
    package static let border: Keys = Keys(["color", "width"])
    package static let gradient: Keys = Keys(["linear", "radial", "angle", "stops"])

    static let appCard: Keys = Keys(["id", "backgroundColor", "imageElements", "textElements"])
    static let appImage: Keys = Keys(["id", "imageFilename", "frameIndex", "frame", "transform"])
    static let appText: Keys = Keys(["id", "text", "textColor", "textFont", "transform"])
}
