import Support

/// Says where in the zip file a workbook's other parts are (section 9.2).
struct RelationshipsPart: XMLPart {
    private var pathsByID: [String: String] = [:]
    private var pathsByType: [String: String] = [:]

    func path(withID id: String) -> String? {
        pathsByID[id]
    }

    /// A type is a URL that differs between editions of the standard, so `type` is only its last component.
    func path(ofType type: String) -> String? {
        pathsByType[type]
    }

    mutating func take(_ event: XMLEvent) {
        guard case .open("Relationship", let attributes) = event, let target = attributes["Target"] else { return }

        // A target starts at the top of the zip file or else at the main part's folder.
        let path = target.first == "/" ? String(target.dropFirst()) : "xl/" + target
        pathsByID[attributes["Id"] ?? ""] = path
        pathsByType[FilePath.name(of: attributes["Type"] ?? "")] = path
    }
}
