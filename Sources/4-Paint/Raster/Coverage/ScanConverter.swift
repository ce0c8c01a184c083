internal import CFreeType
import Geometry
import Support

/// A run of pixels in one row with one coverage.
struct Span {
    var x: Int16
    var y: Int16
    var count: UInt16
    var cover: UInt8
}

/// FreeType's rasterizer and stroker. Neither keeps state in the library, so all threads share one.
enum ScanConverter {
    nonisolated(unsafe) private static let library: FT_Library? = {
        var library: FT_Library?
        FT_Init_FreeType(&library)
        return library
    }()

    /// Adds the spans of `path`, which is in pixels.
    static func fill(_ path: Path, within clip: PixelRect, into spans: inout [Span]) throws {
        try withOutline(path.confined(to: clip.rect.grown(by: 256))) { outline in
            withUnsafeMutablePointer(to: &spans) { spans in
                var request = FT_Raster_Params()
                request.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP
                request.user = UnsafeMutableRawPointer(spans)
                let box = PixelRect(around: path.bounds.grown(by: 1)).clipped(to: clip)
                request.clip_box = FT_BBox(
                    xMin: box.columns.lowerBound, yMin: box.rows.lowerBound, xMax: box.columns.upperBound,
                    yMax: box.rows.upperBound)
                request.gray_spans = { y, count, found, user in
                    guard let spans = user?.assumingMemoryBound(to: [Span].self) else { return }
                    for span in UnsafeBufferPointer(start: found, count: Int(count)) where span.coverage > 0 {
                        spans.pointee.append(
                            Span(
                                x: Int16(truncatingIfNeeded: span.x), y: Int16(truncatingIfNeeded: y), count: span.len,
                                cover: span.coverage))
                    }
                }
                return box.isEmpty ? 0 : FT_Outline_Render(library, &outline, &request)
            }
        }
    }

    /// The band within `reach` of the path's contours, right as far as `clip` shows it.
    static func stroke(_ path: Path, strokeRadius: Double, within clip: PixelRect) throws -> Path {
        var band = Path()
        try withOutline(path.confined(to: clip.rect.grown(by: strokeRadius + 16))) { outline in
            var (stroker, result) = (FT_Stroker?.none, FT_Outline())
            var (points, contours) = (FT_UInt(0), FT_UInt(0))
            var error = FT_Stroker_New(library, &stroker)
            guard error == 0 else { return error }
            defer { FT_Stroker_Done(stroker) }
            FT_Stroker_Set(
                stroker, Int(strokeRadius * 64 + 0.5), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0)
            error = FT_Stroker_ParseOutline(stroker, &outline, 0)
            if error == 0 { error = FT_Stroker_GetCounts(stroker, &points, &contours) }
            if error == 0 { error = FT_Outline_New(library, points, FT_Int(contours), &result) }
            guard error == 0 else { return error }
            defer { FT_Outline_Done(library, &result) }
            (result.n_points, result.n_contours) = (0, 0)
            FT_Stroker_Export(stroker, &result)
            band = Path(&result).mapped(by: Affine(scale: Point(repeating: 1.0 / 64)))
            return 0
        }
        return band
    }

    private static func withOutline(_ path: Path, _ body: (inout FT_Outline) -> FT_Error) throws {
        guard !path.steps.isEmpty else { return }
        var (count, contours) = (0, 0)
        for step in path.steps {
            if case .curve = step { count += 3 } else { count += 1 }
            if case .move = step { contours += 1 }
        }
        var outline = FT_Outline()
        var error = count > Int16.max ? 1 : FT_Outline_New(library, FT_UInt(count), FT_Int(contours), &outline)
        if error == 0 {
            var (next, contour) = (0, -1)
            func put(_ point: Point, onCurve: Bool = true) {
                let fixed = { (value: Double) in Int((value.clamped(-1e6, 1e6) + 1_048_576) * 64 + 0.5) - 67_108_864 }
                outline.points[next] = FT_Vector(x: fixed(point.x), y: fixed(point.y))
                outline.tags[next] = onCurve ? 1 : 2
                outline.contours[max(0, contour)] = .init(truncatingIfNeeded: next)
                next += 1
            }
            for step in path.steps {
                switch step {
                case .move(let point):
                    contour += 1
                    put(point)
                case .line(let point): put(point)
                case .curve(let first, let second, let end):
                    put(first, onCurve: false)
                    put(second, onCurve: false)
                    put(end)
                }
            }
            error = body(&outline)
            FT_Outline_Done(library, &outline)
        }
        guard error == 0 else {
            throw Failure(
                "FreeType cannot draw an outline (error \(error))", hint: "try another font or a thinner border")
        }
    }
}
