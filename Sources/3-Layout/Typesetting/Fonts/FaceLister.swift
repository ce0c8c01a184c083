import CardPressSupport

/// Finds the faces in one of the user's font files: each font of a collection, and the weights of a variable font.
struct FaceLister {
    /// The most fonts that are taken from a collection, and named instances from a font. A damaged file may claim any
    /// number.
    private static let countLimit = 256

    let data: Blob
    let path: String

    /// The faces that come before a damaged one are added even though this throws.
    func addFaces(to entries: inout [FontEntry]) throws {
        let first = try open(FaceIndex())
        for number in 0..<min(first.fontCount, Self.countLimit) {
            let face = number == 0 ? first : try open(FaceIndex(font: number))
            try addStyles(of: face, to: &entries)
        }
    }

    /// A font's named instances come first. Its default and the standard weights fill the gaps between them.
    private func addStyles(of face: FreeTypeFace, to entries: inout [FontEntry]) throws {
        let start = entries.count
        func lacks(_ style: FontStyle) -> Bool {
            !entries[start...].contains { $0.style == style && $0.width == .normal }
        }

        for instance in stride(from: 1, through: min(face.instanceCount, Self.countLimit), by: 1) {
            let index = FaceIndex(font: face.index.font, instance: instance)
            entries.append(entry(for: try open(index)))
        }

        let defaultStyle = face.style
        if lacks(defaultStyle) { entries.append(entry(for: face)) }

        guard let axis = face.axis(.weightAxis) else { return }
        for named in FontStyle.namedWeights where axis.reaches(Double(named.weight)) {
            let style = FontStyle(weight: named.weight, isItalic: defaultStyle.isItalic)
            if lacks(style) { entries.append(entry(for: face, at: named)) }
        }
    }

    /// `weight` moves a variable font along its weight axis, and renames it to match.
    private func entry(for face: FreeTypeFace, at weight: FontStyle.NamedWeight? = nil) -> FontEntry {
        var names = face.names
        var style = face.style
        if let weight {
            style.weight = weight.weight
            names.style = style.isItalic ? "\(weight.name) Italic" : weight.name
            names.postScript = "\(names.family)-\(names.style)".filter { $0 != " " }
        }

        let index = face.index
        return FontEntry(names, style: style, width: face.width, source: .user, path: path) {
            try Font(data, index: index, weight: weight?.weight, name: path)
        }
    }

    private func open(_ index: FaceIndex) throws -> FreeTypeFace {
        try FreeTypeFace(data, index: index, name: path)
    }
}
