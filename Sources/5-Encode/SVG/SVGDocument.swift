import Geometry
import Pixels
import Support

/// An SVG that is ready to be drawn, whole or by its parts, any number of times and from any thread.
package final class SVGDocument: Sendable {
    /// librsvg's trees, each parsed when it is first needed.
    private struct Handles {
        var whole: RsvgHandle?
        var parts: RsvgHandle?
    }

    /// Pango and Fontconfig are reported to crash when several threads set text, so drawings with text take turns.
    private static let fontConfigurations = Monitor(Cache<FontConfiguration>(entries: 16))
    /// Bounds are measured at about this many pixels for the `viewBox`, since Cairo rounds to 1/256 of a pixel.
    private static let measuringSide = 4096.0
    /// Nothing is drawn while measuring, but layers are still made as large as the viewport.
    private static let measuringViewport = Point(16, 16)
    /// A smaller or larger side is of no use on a card, and would not survive the arithmetic.
    private static let sides = 1e-6...1e12

    private let source: SVGSource
    private let handles = Monitor(Handles())

    /// The versions of librsvg, Cairo and Pango, which this loads. It throws an `ImageProblem` if they are missing.
    package static var libraryVersions: [String: String] {
        get throws { try RsvgHandle.versions }
    }

    /// As `libraryVersions`, but it loads nothing, and so is empty until a drawing has needed them.
    package static var loadedLibraryVersions: [String: String] { RsvgHandle.loadedVersions }

    /// It throws an `SVGProblem`, or an `ImageProblem` for a file that is no SVG.
    package init(_ file: [UInt8]) throws {
        source = try SVGReader.read(file)
    }

    package var notes: SVGNotes { source.notes }

    /// About how much memory it holds once it has been drawn.
    package var byteCount: Int { source.byteCount }

    /// The element with that id cropped to its bounds, or else the whole drawing.
    package func view(id: String?, fonts: SVGFonts) throws -> SVGView {
        let view = try uncheckedView(id: id, fonts: fonts)
        guard Self.sides.contains(view.size.x), Self.sides.contains(view.size.y) else {
            throw SVGProblem.damaged(detail: "its size is out of range")
        }
        return view
    }

    /// `map` leads from the view, with its top left corner at the origin, to the pixels.
    package func draw(_ view: SVGView, map: Affine, width: Int, height: Int, fonts: SVGFonts) throws -> Pixmap {
        let fromUser = map * view.fromUser
        guard view.cost.isBearable(pixels: width * height, scale: fromUser.scale.max()) else {
            throw SVGProblem.tooCostly(width: width, height: height)
        }

        let pixmap = try Pixmap(width: width, height: height)
        let viewport = Point(Double(width), Double(height))
        try withHandle(forParts: view.drawnID != nil, fonts: fonts) { handle in
            try handle.draw(id: view.drawnID, map: fromUser * toUser(from: viewport), into: pixmap)
        }
        return pixmap
    }

    private func uncheckedView(id: String?, fonts: SVGFonts) throws -> SVGView {
        let frame = source.frame
        if let id, source.parts[id] == nil {
            throw source.graph.has(id: id) ? SVGProblem.blankPart(id: id) : .unknownID(id, known: source.partIDs)
        }
        let cost = try source.graph.cost(id: id)
        let drawnID = id.map(source.drawnID)

        if id == nil, let size = frame.size {
            return SVGView(size: size, fromUser: frame.map, drawnID: nil, cost: cost)
        }
        if let id, case .symbol(let size) = source.parts[id] {
            return SVGView(size: size, fromUser: Affine(), drawnID: drawnID, cost: cost)
        }

        let scale = Affine(scale: frame.map.scale)
        let bounds = try measure(drawnID, cost: cost, fonts: fonts).mapped(by: scale)
        guard !bounds.isEmpty else { throw id.map(SVGProblem.blankPart) ?? .blank }
        return SVGView(
            size: bounds.size, fromUser: Affine(translation: -bounds.low) * scale, drawnID: drawnID, cost: cost)
    }

    /// In user units.
    private func measure(_ drawnID: String?, cost: SVGGraph.Cost, fonts: SVGFonts) throws -> Rect {
        // A power of two keeps whole numbers whole. Patterns are made even now, so those get no enlargement.
        let wanted = cost.tileSide > 0 ? 1 : Self.measuringSide / source.frame.viewBox.size.max()
        let scale = wanted.binade
        let viewport = Self.measuringViewport
        guard cost.isBearable(pixels: Int(viewport.x * viewport.y), scale: scale) else {
            throw SVGProblem.tooCostly(width: Int(viewport.x), height: Int(viewport.y))
        }

        let enlargement = Affine(scale: Point(repeating: scale))
        let bounds = try withHandle(forParts: drawnID != nil, fonts: fonts) { handle in
            try handle.bounds(id: drawnID, map: enlargement * toUser(from: viewport), viewport: viewport)
        }
        return bounds.mapped(by: enlargement.inverse)
    }

    /// Undoes the stretching of the root's `viewBox` over a viewport.
    private func toUser(from viewport: Point) -> Affine {
        Affine(scale: source.frame.viewBox.size / viewport, translation: source.frame.viewBox.low)
    }

    private func withHandle<Result>(
        forParts: Bool,
        fonts: SVGFonts,
        _ body: (RsvgHandle) throws -> Result
    ) throws -> Result {
        try handles.with { handles in
            let slot = forParts ? \Handles.parts : \Handles.whole
            let handle = try handles[keyPath: slot] ?? RsvgHandle(markup: source.markup(forParts: forParts))
            handles[keyPath: slot] = handle
            guard notes.hasText else { return try body(handle) }

            return try Self.fontConfigurations.with { configurations in
                let configuration = try configurations.value(for: fonts.digest) { try FontConfiguration(fonts) }
                return try RsvgHandle.using(configuration) { try body(handle) }
            }
        }
    }
}

/// The whole of an `SVGDocument`, or one element of it. It holds none of the document's memory.
package struct SVGView: Sendable {
    /// In CSS pixels.
    package let size: Point
    /// From the root's user units to the view, whose top left corner is the origin.
    let fromUser: Affine
    /// Nil for the whole.
    let drawnID: String?
    let cost: SVGGraph.Cost
}
