internal import CardPressCFreeType
import CardPressGeometry
import CardPressSupport

/// FreeType's rasterizer and stroker. Paths are in canvas pixels.
enum ScanConverter {
    /// A byte for each pixel of `box`, from the top row down.
    struct Bitmap {
        let box: PixelRect
        let bytes: UnsafeMutableRawPointer?
        let rowSize: Int
    }

    /// Confining bends a path near the box's edge, so the box lies this many pixels beyond what a fill shows.
    private static let fillMargin = 256.0
    /// The same for a stroke, in pixels beyond its radius.
    private static let strokeMargin = 16.0
    /// FreeType counts the points of an outline in 16 bits with a sign.
    private static let mostPoints = Int(Int16.max)
    /// A path within these limits is neither confined nor too dense, so FreeType fills it as it is. Larger glyphs seldom
    /// come again.
    private static let longestSmallSide = 80.0
    private static let mostSmallSteps = 512

    /// Neither the rasterizer nor the stroker keeps state in the library, so all threads share one.
    nonisolated(unsafe) private static let library: FT_Library? = {
        var library: FT_Library?
        FT_Init_FreeType(&library)
        return library
    }()

    /// The pixels of `clip` that filling `path` may touch.
    static func box(of path: Path, within clip: PixelRect) -> PixelRect {
        PixelRect(around: path.bounds.grown(by: 1)).clipped(to: clip)
    }

    /// Of all that FreeType is given to fill a path in its box, so equal digests mean equal covers. Nil for a large path.
    static func digest(ofSmall path: Path, isEvenOdd: Bool, in box: PixelRect) -> Digest? {
        guard path.bounds.size.max() <= longestSmallSide, path.steps.count <= mostSmallSteps else { return nil }
        let left = box.columns.lowerBound * Int(Fixed.unitsPerPixel)
        let top = box.rows.lowerBound * Int(Fixed.unitsPerPixel)

        return withUnsafeTemporaryAllocation(of: SIMD4<Int16>.self, capacity: 3 * path.steps.count + 1) { entries in
            entries[0] = SIMD4(truncatingIfNeeded: SIMD4(box.columns.count, box.rows.count, isEvenOdd ? 1 : 0, 0))
            var count = 1
            func add(_ point: Point, kind: Int) {
                let entry = SIMD4(Fixed.coordinate(point.x) &- left, Fixed.coordinate(point.y) &- top, kind, 0)
                entries[count] = SIMD4(truncatingIfNeeded: entry)
                count &+= 1
            }

            for step in path.steps {
                switch step {
                case .move(let end): add(end, kind: 0)
                case .line(let end): add(end, kind: 1)
                case .curve(let first, let second, let end):
                    add(first, kind: 2)
                    add(second, kind: 2)
                    add(end, kind: 2)
                }
            }
            return Digest(bytes: UnsafeRawBufferPointer(UnsafeBufferPointer(rebasing: entries[..<count])))
        }
    }

    /// Adds the spans of `path` that lie within `clip`.
    static func fill(_ path: Path, isEvenOdd: Bool, within clip: PixelRect, into spans: inout [Span]) throws {
        let box = box(of: path, within: clip)
        let earlierCount = spans.count
        let accumulator = fill(path, isEvenOdd: isEvenOdd, within: clip) { outline in
            withUnsafeMutablePointer(to: &spans) { spans in
                var request = request(within: box, addingTo: spans)
                return FT_Outline_Render(library, &outline, &request)
            }
        }
        guard let accumulator else { return }

        spans.removeLast(spans.count - earlierCount)
        try accumulator.forEachRow { y, covers in
            spans.append(runsOf: covers, from: box.columns.lowerBound, y: y)
        }
    }

    /// Writes the covers that the spans would have, into a bitmap that is clear and whose box is the path's.
    static func fill(_ path: Path, isEvenOdd: Bool, within clip: PixelRect, into bitmap: Bitmap) throws {
        let box = bitmap.box
        let accumulator = fill(path, isEvenOdd: isEvenOdd, within: clip) { outline in
            // A move by whole pixels changes no cover.
            let unit = Int(Fixed.unitsPerPixel)
            FT_Outline_Translate(&outline, -box.columns.lowerBound * unit, -box.rows.lowerBound * unit)

            var target = FT_Bitmap()
            target.width = UInt32(box.columns.count)
            target.rows = UInt32(box.rows.count)
            // A negative pitch puts row 0 first in memory.
            target.pitch = -Int32(bitmap.rowSize)
            target.buffer = bitmap.bytes?.assumingMemoryBound(to: UInt8.self)
            target.pixel_mode = UInt8(FT_PIXEL_MODE_GRAY.rawValue)
            return FT_Outline_Get_Bitmap(library, &outline, &target)
        }
        try accumulator?.forEachRow { y, covers in
            let row = bitmap.bytes?.advanced(by: (y - box.rows.lowerBound) * bitmap.rowSize)
            row?.copyMemory(from: covers, byteCount: covers.count)
        }
    }

    /// Has FreeType `render` the path. Where that would be slow, or gives up part of the way, it returns what fills the
    /// path in its place.
    private static func fill(
        _ path: Path,
        isEvenOdd: Bool,
        within clip: PixelRect,
        render: (inout FT_Outline) -> FT_Error
    ) -> AreaAccumulator? {
        let box = box(of: path, within: clip)
        guard !box.isEmpty else { return nil }
        let confined = path.confined(to: clip.rect.grown(by: fillMargin))

        if !isDense(confined) {
            let isFilled = withOutline(of: confined) { outline in
                if isEvenOdd { outline.flags |= FT_OUTLINE_EVEN_ODD_FILL }
                return render(&outline) == FT_Err_Ok
            }
            if isFilled == true { return nil }
        }
        return AreaAccumulator(confined, isEvenOdd: isEvenOdd, within: box)
    }

    private static func isDense(_ path: Path) -> Bool {
        let ways = zip(path.steps, path.steps.dropFirst()).lazy.map { before, step -> Point in
            if case .move = step { .zero } else { step.end - before.end }
        }
        let pixels = ways.reduce(0) { $0 + abs($1.x) + abs($1.y) }
        return EdgeDensity.of(edgeLength: pixels, in: path.bounds.size) > EdgeDensity.mostForFreeType
    }

    /// Paths that between them cover all within `radius` of the path's contours, right as far as `clip` shows it.
    ///
    /// FreeType's stroker follows curves without flattening them. `PolylineStroker` takes what it cannot: a
    /// band with more points than an outline holds, and the open lines and dashes whose ends it would set askew.
    static func stroke(_ path: Path, radius: Double, within clip: PixelRect) -> [Path] {
        let confined = path.confined(to: clip.rect.grown(by: radius + strokeMargin))
        let cores = confined.strokeCores(radius: radius)
        if let band = curvedBand(along: confined, radius: radius) { return [band] + cores }

        let stroker = PolylineStroker(radius: radius, cap: .round, tolerance: Path.pixelTolerance)
        return stroker.paths(along: confined.polylines(tolerance: Path.pixelTolerance, isClosed: true)) + cores
    }

    /// Nil if the path or the band has more points than an outline can.
    private static func curvedBand(along path: Path, radius: Double) -> Path? {
        var stroker: FT_Stroker?
        guard FT_Stroker_New(library, &stroker) == FT_Err_Ok else { return nil }
        defer { FT_Stroker_Done(stroker) }

        let unusedMiterLimit = 0
        let fixedRadius = Int(radius * Fixed.unitsPerPixel + 0.5)
        FT_Stroker_Set(stroker, fixedRadius, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, unusedMiterLimit)

        let isOpen: FT_Bool = 0
        var points: FT_UInt = 0
        var contours: FT_UInt = 0
        var band = FT_Outline()
        guard withOutline(of: path, { FT_Stroker_ParseOutline(stroker, &$0, isOpen) }) == 0,
            FT_Stroker_GetCounts(stroker, &points, &contours) == FT_Err_Ok,
            FT_Outline_New(library, points, FT_Int(contours), &band) == FT_Err_Ok
        else { return nil }
        defer { FT_Outline_Done(library, &band) }

        // Exporting appends, so the outline must first count as empty.
        band.n_points = 0
        band.n_contours = 0
        FT_Stroker_Export(stroker, &band)
        return Path(&band).mapped(by: Affine(scale: Point(repeating: 1 / Fixed.unitsPerPixel)))
    }

    /// Asks for anti-aliased spans to be handed over one row at a time, with no bitmap.
    private static func request(
        within box: PixelRect,
        addingTo spans: UnsafeMutablePointer<[Span]>
    ) -> FT_Raster_Params {
        var request = FT_Raster_Params()
        request.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP
        request.clip_box = FT_BBox(
            xMin: box.columns.lowerBound,
            yMin: box.rows.lowerBound,
            xMax: box.columns.upperBound,
            yMax: box.rows.upperBound)
        request.user = UnsafeMutableRawPointer(spans)
        request.gray_spans = { row, count, found, user in
            guard let spans = user?.assumingMemoryBound(to: [Span].self) else { return }
            let y = Int16(truncatingIfNeeded: row)
            for span in UnsafeBufferPointer(start: found, count: Int(count)) where span.coverage > 0 {
                let x = Int16(truncatingIfNeeded: span.x)
                spans.pointee.append(Span(x: x, y: y, count: span.len, cover: span.coverage))
            }
        }
        return request
    }

    /// Runs `body` on a copy of the path in FreeType's form. Nil if the path is empty or too large for that.
    private static func withOutline<Result>(of path: Path, _ body: (inout FT_Outline) -> Result?) -> Result? {
        var points = 0
        var contours = 0
        for step in path.steps {
            if case .move = step { contours += 1 }
            if case .curve = step { points += 3 } else { points += 1 }
        }
        var outline = FT_Outline()
        guard points > 0, points <= mostPoints,
            FT_Outline_New(library, FT_UInt(points), FT_Int(contours), &outline) == FT_Err_Ok
        else { return nil }
        defer { FT_Outline_Done(library, &outline) }

        write(path, to: outline)
        return body(&outline)
    }

    /// The outline's arrays have room for the path. The types of their tags and contours differ between versions of
    /// FreeType, so they are left to be inferred.
    private static func write(_ path: Path, to outline: FT_Outline) {
        var nextPoint = 0
        var contoursBegun = 0
        func add(_ point: Point, tag: Int32) {
            outline.points[nextPoint] = FT_Vector(x: Fixed.coordinate(point.x), y: Fixed.coordinate(point.y))
            outline.tags[nextPoint] = .init(truncatingIfNeeded: tag)
            // A contour is recorded as the index of its last point.
            outline.contours[max(0, contoursBegun - 1)] = .init(truncatingIfNeeded: nextPoint)
            nextPoint += 1
        }

        for step in path.steps {
            if case .move = step { contoursBegun += 1 }
            if case .curve(let first, let second, _) = step {
                add(first, tag: FT_CURVE_TAG_CUBIC)
                add(second, tag: FT_CURVE_TAG_CUBIC)
            }
            add(step.end, tag: FT_CURVE_TAG_ON)
        }
    }
}

/// FreeType's 26.6 fixed-point coordinates.
private enum Fixed {
    static let unitsPerPixel = 64.0
    /// In pixels.
    private static let farthest = 1e6
    /// More than `farthest`. Adding it makes every value positive, so that cutting off a fraction always rounds down.
    private static let bias = 1_048_576.0

    /// The nearest coordinate, with halves rounded up on both sides of 0.
    static func coordinate(_ pixels: Double) -> Int {
        let biased = pixels.clamped(-farthest, farthest) + bias
        return Int(biased * unitsPerPixel + 0.5) - Int(bias * unitsPerPixel)
    }
}
