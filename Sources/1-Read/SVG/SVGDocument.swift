import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// An SVG that is ready to be drawn, whole or by its parts, any number of times and from any thread.
package final class SVGDocument: Sendable {
    /// What is drawn of it.
    package struct Selection: Sendable {
        /// Nil for the whole.
        let id: String?
        /// For `systemLanguage`. It is a BCP 47 tag, or empty.
        let language: String
        /// Whether a part keeps the frame of the whole.
        let isInPlace: Bool

        package init(id: String? = nil, isInPlace: Bool = false, language: String? = nil) {
            self.id = id
            self.isInPlace = isInPlace
            self.language = language ?? ""
        }
    }

    /// librsvg's tree of some markup, which one thread at a time may use.
    private struct Parsed {
        let handle: Monitor<RsvgHandle>
        let byteCount: Int
    }

    /// Pango and Fontconfig are reported to crash when several threads set text, so drawings with text take turns.
    private static let fontConfigurations = Monitor(Cache<FontConfiguration>(entries: 16))
    /// By the digest of the markup, which for most drawings is the same at every size.
    private static let parsed = Cache<Parsed>(bytes: 128 << 20, entries: 256, size: \.byteCount)
    private static let parsedBytesPerElement = 4096
    /// Bounds are measured at about this many pixels for the `viewBox`, since Cairo rounds to 1/256 of a pixel.
    private static let measuringSide = 4096.0
    /// Nothing is drawn while measuring, but layers are still made as large as the viewport.
    private static let measuringViewport = Point(16, 16)
    /// The most pixels along a side of a silhouette, without filters and with them.
    private static let silhouetteSides = (plain: 1024.0, filtered: 512.0)
    private static let mostSilhouettes = 4
    /// A smaller or larger side is of no use on a card, and would not survive the arithmetic.
    private static let sides = 1e-6...1e12

    private let tree: SVGTree

    /// The versions of librsvg, Cairo and Pango, which this loads. It throws an `ImageProblem` if they are missing.
    package static var libraryVersions: [String: String] {
        get throws { try Librsvg.loaded().versions }
    }

    /// As `libraryVersions`, but it loads nothing, and so is empty until a drawing has needed them.
    package static var loadedLibraryVersions: [String: String] { Librsvg.loadedVersions.withLock { $0 } }

    /// It throws an `SVGProblem`, or an `ImageProblem` for a file that is no SVG.
    package init(_ file: [UInt8]) throws {
        tree = try SVGReader.read(file)
    }

    /// About how much memory it holds.
    package var byteCount: Int { tree.byteCount }

    /// It throws if the selection is over a limit, holds a damaged picture, or is a sheet of parts.
    package func notes(of selection: Selection) throws -> SVGNotes {
        let writer = try write(selection, for: SVGWriter.Output())
        guard selection.id == nil, !writer.whole.shows else { return writer.notes }

        let isHidden = SVGStyle(of: tree.root, in: SVGStyle())["display"] == "none"
        let ids = tree.partIDs.filter { id in
            tree.elementsByID[id].map { $0 !== tree.root && (isHidden || $0.isDefinition) } ?? false
        }
        guard ids.isEmpty else { throw SVGProblem.onlyParts(ids: ids) }
        return writer.notes
    }

    /// A part cropped to its bounds, or else the whole drawing. `notes` are those of the selection.
    package func view(of selection: Selection, notes: SVGNotes, fonts: SVGFonts) throws -> SVGView {
        let (size, fromUser) = try frame(of: selection, notes: notes, fonts: fonts)
        guard Self.sides.contains(size.x), Self.sides.contains(size.y) else {
            throw SVGProblem.damaged(detail: "its size is out of range")
        }
        return SVGView(size: size, hasFilters: notes.hasFilters, fromUser: fromUser, selection: selection)
    }

    /// `map` leads from the view, with its top left corner at the origin, to the pixels.
    package func draw(_ view: SVGView, map: Affine, width: Int, height: Int, fonts: SVGFonts) throws -> Pixmap {
        let size = Point(Double(width), Double(height))
        return try draw(
            view.selection, for: .init(purpose: .picture, map: map * view.fromUser, size: size, fonts: fonts))
    }

    private func frame(of selection: Selection, notes: SVGNotes, fonts: SVGFonts) throws -> (Point, Affine) {
        let part = try part(selection.id)
        if part != nil, selection.isInPlace {
            return try frame(of: Selection(language: selection.language), notes: notes, fonts: fonts)
        }
        if part == nil, let size = tree.frame.size { return (size, tree.frame.map) }
        if let part, part.name == "symbol", let box = SVGFrame.viewBox(of: part) { return (box.size, Affine()) }

        let scale = Affine(scale: tree.frame.map.scale)
        var bounds = try looseBounds(of: selection, fonts: fonts)
        if !bounds.isEmpty, notes.hasTurns || notes.hasFilters {
            bounds = try inkBounds(of: selection, near: bounds, notes: notes, fonts: fonts)
        }
        bounds = bounds.mapped(by: scale)
        guard !bounds.isEmpty else { throw selection.id.map(SVGProblem.blankPart) ?? .blank }
        return (bounds.size, Affine(translation: -bounds.low) * scale)
    }

    private func part(_ id: String?) throws -> SVGElement? {
        guard let id else { return nil }
        guard let element = tree.elementsByID[id] else { throw SVGProblem.unknownID(id, known: tree.partIDs) }
        guard SVGElement.parts.contains(element.name) else { throw SVGProblem.blankPart(id: id) }
        return element
    }

    /// In user units. librsvg leaves out what filters add, and takes the box of a box for each turn.
    private func looseBounds(of selection: Selection, fonts: SVGFonts) throws -> Rect {
        var output = SVGWriter.Output(size: Self.measuringViewport, fonts: fonts)
        let writer = try write(selection, for: output)
        // A power of two keeps whole numbers whole. Patterns are made even now, so those get no enlargement.
        let wanted = writer.whole.cost.tileArea > 0 ? 1 : Self.measuringSide / tree.frame.viewBox.size.max()
        output.map = Affine(scale: Point(repeating: wanted.binade))
        let bounds = try withHandle(for: writer, output: output) { try $0.bounds(map: $1, viewport: output.size) }
        return bounds.mapped(by: output.map.inverse)
    }

    /// In user units, from the pixels of a silhouette. That is drawn again, closer, until it fills its picture.
    private func inkBounds(of selection: Selection, near loose: Rect, notes: SVGNotes, fonts: SVGFonts) throws -> Rect {
        let side = notes.hasFilters ? Self.silhouetteSides.filtered : Self.silhouetteSides.plain
        var bounds = notes.hasFilters ? loose.grown(by: loose.size.max()) : loose
        var pixel = 0.0
        for _ in 0..<Self.mostSilhouettes {
            let scale = Affine(scale: Point(repeating: (side / bounds.size.max()).binade))
            let area = PixelRect(around: bounds.mapped(by: scale)).rect
            guard !area.isEmpty, area.size.max() <= side + 2 else { return loose }
            let map = Affine(translation: -area.low) * scale
            let silhouette = try draw(
                selection, for: .init(purpose: .silhouette, map: map, size: area.size, fonts: fonts))

            let ink = silhouette.inkBounds
            guard !ink.isEmpty else { return loose }
            bounds = ink.mapped(by: map.inverse)
            pixel = 1 / scale.xAxis.x
            if ink.size.max() > side / 2 - 2 { break }
        }

        // A side that librsvg had right stays exact.
        func exact(_ found: Point, _ known: Point) -> Point {
            found.replacing(with: known, where: (found - known) * (found - known) .< 2 * pixel * pixel)
        }
        return Rect(low: exact(bounds.low, loose.low), high: exact(bounds.high, loose.high))
    }

    private func write(_ selection: Selection, for output: SVGWriter.Output) throws -> SVGWriter {
        try SVGWriter(tree, part: part(selection.id), language: selection.language, output: output)
    }

    private func draw(_ selection: Selection, for output: SVGWriter.Output) throws -> Pixmap {
        try withHandle(for: write(selection, for: output), output: output) { handle, map in
            let pixmap = try Pixmap(width: Int(output.size.x), height: Int(output.size.y))
            try handle.draw(map: map, into: pixmap)
            return pixmap
        }
    }

    /// `body` is also given the map from the viewport to the pixels. It throws if the cost is too high.
    private func withHandle<Result>(
        for writer: SVGWriter,
        output: SVGWriter.Output,
        _ body: (RsvgHandle, Affine) throws -> Result
    ) throws -> Result {
        let cost = writer.whole.cost
        guard cost.isWithinLimits(pixels: output.size.x * output.size.y, density: output.map.density) else {
            throw SVGProblem.tooCostly(width: Int(output.size.x), height: Int(output.size.y))
        }

        let markup = writer.markup
        let parsed = try Self.parsed.value(for: Digest(markup)) {
            let bytes = 4 * markup.count + Self.parsedBytesPerElement * writer.elementCount + 4 * writer.pictures.pixels
            return Parsed(handle: Monitor(try RsvgHandle(markup: markup)), byteCount: bytes)
        }
        // This undoes the stretching of the root's `viewBox` over the viewport.
        let map = output.map * Affine(scale: tree.frame.viewBox.size / output.size, translation: tree.frame.viewBox.low)
        return try parsed.handle.with { handle in
            guard writer.notes.hasText else { return try body(handle, map) }
            return try Self.fontConfigurations.with { configurations in
                let fonts = output.fonts
                let configuration = try configurations.value(for: fonts.filesDigest) { try FontConfiguration(fonts) }
                return try RsvgHandle.using(configuration) { try body(handle, map) }
            }
        }
    }
}

/// The whole of an `SVGDocument`, or one element of it. It holds none of the document's memory.
package struct SVGView: Sendable {
    /// In CSS pixels.
    package let size: Point
    package let hasFilters: Bool
    /// From the root's user units to the view, whose top left corner is the origin.
    let fromUser: Affine
    let selection: SVGDocument.Selection
}

extension Pixmap {
    /// Around the pixels that are not clear.
    fileprivate var inkBounds: Rect {
        var bounds = Rect.empty
        for y in 0..<height {
            let pixels = UnsafeBufferPointer(start: row(y), count: width)
            guard let left = pixels.firstIndex(where: { $0 != 0 }), let right = pixels.lastIndex(where: { $0 != 0 })
            else { continue }
            bounds = bounds.union(PixelRect(columns: left..<right + 1, rows: y..<y + 1).rect)
        }
        return bounds
    }
}

/// What the drawn part of an SVG needs of fonts, and what it says that cannot be drawn.
package struct SVGNotes: Sendable {
    /// Something that would show, and is not drawn.
    package enum Omission: Sendable, Hashable {
        /// Another file, or an address on a network.
        case outside(String)
        /// A picture in a `data:` address, in a format that is not read.
        case embeddedPicture
        /// An element or a declaration, as the file writes it.
        case feature(String)
        /// The same, of a text.
        case textFeature(String)
    }

    /// The characters that show in each font, but for white space.
    package internal(set) var lettering: [FontRequest: Set<Unicode.Scalar>] = [:]
    package internal(set) var omissions: [Omission] = []
    var hasFilters = false
    /// Whether something in it is turned or skewed off the axes.
    var hasTurns = false

    package var hasText: Bool { !lettering.isEmpty }
}
