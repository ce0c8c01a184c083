import CardPressSupport
import CardPressTextFormats

/// Says where in the zip file the parts are that one part refers to (section 9.2).
struct RelationshipsPart: XMLPart {
    /// Of the part that refers to them, ending in a slash unless it is the top of the zip file.
    let folder: String
    /// Where this list itself lies.
    let path: String
    private var pathsByID: [String: String] = [:]
    private var pathsByType: [String: String] = [:]

    /// For the part at `source`. An empty one stands for the file as a whole.
    init(of source: String) {
        let nameStart = source.lastIndex(of: "/").map(source.index(after:)) ?? source.startIndex
        folder = String(source[..<nameStart])
        path = "\(folder)_rels/\(source[nameStart...]).rels"
    }

    func path(withID id: String) -> String? {
        pathsByID[id]
    }

    /// A type is a URL that differs between editions of the standard, so `type` is only its last component.
    func path(ofType type: String) -> String? {
        pathsByType[type]
    }

    mutating func take(_ event: XMLEvent) {
        guard case .open("Relationship", let attributes) = event, let target = attributes["Target"] else { return }

        let path = path(ofTarget: target)
        pathsByID[attributes["Id"] ?? ""] = path
        pathsByType[FilePath.name(of: attributes["Type"] ?? "")] = path
    }

    /// A target starts at the top of the zip file or else at `folder`.
    private func path(ofTarget target: String) -> String {
        var components: [Substring] = []
        for component in FilePath.join(folder, target).split(separator: "/") where component != "." {
            if component == ".." {
                components = components.dropLast()
            } else {
                components.append(component)
            }
        }
        return components.joined(separator: "/")
    }
}
