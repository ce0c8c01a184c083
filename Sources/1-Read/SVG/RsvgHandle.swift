import CardPressDecoders
import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// Markup that librsvg has parsed. It is given no address for the markup, so it opens nothing that the markup names.
/// One thread at a time may use a handle.
///
/// librsvg sizes its layers by the viewport and Cairo's own map, which goes wrong for a turned drawing and costs
/// without bound for an enlarged one. So Cairo's map is left alone, the viewport is always the pixmap, and the
/// drawing is placed by a `transform` on its root.
final class RsvgHandle {
    private let library: Librsvg
    private let handle: OpaquePointer

    init(markup: [UInt8]) throws {
        let library = try Librsvg.loaded()
        var error: OpaquePointer?
        let handle = markup.withUnsafeBytes { bytes in
            let stream = library.makeStream(bytes.baseAddress, bytes.count, nil)
            defer { library.release(stream) }
            return library.parse(stream, nil, Librsvg.unlimitedFlag, nil, &error)
        }
        guard let handle else { throw library.problem(consuming: error) }
        library.setDPI(handle, SVGLength.pixelsPerInch)
        self.library = library
        self.handle = handle
    }

    deinit {
        library.release(handle)
    }

    /// `map` leads from the viewport, which is as large as the pixmap, to the pixmap.
    func draw(map: Affine, into pixmap: Pixmap) throws {
        try setRootTransform(map)
        pixmap.pixels.update(repeating: 0, count: pixmap.count)

        let width = Int32(clamping: pixmap.width)
        let height = Int32(clamping: pixmap.height)
        let rowBytes = Int32(clamping: pixmap.width * Pixmap.bytesPerPixel)
        let surface = library.makeSurface(pixmap.bytes, Librsvg.argbFormat, width, height, rowBytes)
        defer { library.destroySurface(surface) }
        let context = library.makeContext(surface)
        defer { library.destroyContext(context) }
        guard library.status(context) == 0 else { throw ImageProblem.outOfMemory }

        var error: OpaquePointer?
        let viewport = [0, 0, Double(width), Double(height)]
        guard library.draw(handle, context, nil, viewport, &error) != 0 else { throw library.problem(consuming: error) }
        library.flush(surface)
        Self.convertFromCairo(pixmap)
    }

    /// Around what `draw` would draw with the same `map`, strokes included.
    func bounds(map: Affine, viewport size: Point) throws -> Rect {
        try setRootTransform(map)
        var ink = [Double](repeating: 0, count: 4)
        var logical = ink
        var error: OpaquePointer?
        let isMeasured = library.measure(handle, nil, [0, 0, size.x, size.y], &ink, &logical, &error)
        guard isMeasured != 0 else { throw library.problem(consuming: error) }

        return Rect(corner: Point(ink[0], ink[1]), size: Point(ink[2], ink[3]))
    }

    /// Runs `body` with the text of every handle set in `fonts` alone. Pango keeps this choice for each thread.
    static func using<Result>(_ fonts: FontConfiguration, _ body: () throws -> Result) throws -> Result {
        let library = try Librsvg.loaded()
        let fontMap = library.makeFontMap(Librsvg.freeTypeFonts)
        defer { library.release(fontMap) }
        library.configureFontMap(fontMap, fonts.handle)
        library.setDefaultFontMap(fontMap)
        defer { library.setDefaultFontMap(nil) }
        return try body()
    }

    private func setRootTransform(_ map: Affine) throws {
        let rule = ":root{transform:\(map.matrix)}"
        var error: OpaquePointer?
        guard library.setStyleSheet(handle, rule, rule.utf8.count, &error) != 0 else {
            throw library.problem(consuming: error)
        }
    }

    /// Cairo's pixels are premultiplied as ours are, but have blue in the low byte. Its resampling can leave a
    /// colour above its alpha, which would overflow when it is blended.
    private static func convertFromCairo(_ pixmap: Pixmap) {
        let pixels = pixmap.pixels
        for index in 0..<pixmap.count {
            let pixel = pixels[index]
            let alpha = pixel.alphaChannel
            pixels[index] =
                alpha &<< 24 | min(pixel.redChannel, alpha) &<< 16 | min(pixel.greenChannel, alpha) &<< 8
                | min(pixel.blueChannel, alpha)
        }
    }
}

/// The calls of librsvg, and of the GLib, Cairo and Pango that it brings. It is loaded when they are first needed.
struct Librsvg: Sendable {
    typealias Object = OpaquePointer?
    typealias ErrorOut = UnsafeMutablePointer<Object>
    typealias Text = UnsafePointer<CChar>?
    /// An `RsvgRectangle` is four doubles: x, y, width and height.
    typealias Rectangle = UnsafePointer<Double>
    typealias RectangleOut = UnsafeMutablePointer<Double>

    /// Lifts libxml2's bound of 10 MB on an attribute, which an embedded photo passes. `SVGLimit` holds instead.
    static let unlimitedFlag: UInt32 = 1
    static let argbFormat: Int32 = 0
    static let freeTypeFonts: Int32 = 1
    /// In a `GError`, the message follows a domain and a code of four bytes each.
    private static let messageOffset = 8

    private static let shared = Result { () throws(Failure) in try Librsvg() }
    /// Empty until the library has been loaded.
    static let loadedVersions = Locked<[String: String]>([:])

    let versions: [String: String]
    /// The release of librsvg 2.
    let minorVersion: UInt32

    let parse: @convention(c) (Object, Object, UInt32, Object, ErrorOut) -> Object
    let setDPI: @convention(c) (Object, Double) -> Void
    let setStyleSheet: @convention(c) (Object, Text, Int, ErrorOut) -> Int32
    let draw: @convention(c) (Object, Object, Text, Rectangle, ErrorOut) -> Int32
    let measure: @convention(c) (Object, Text, Rectangle, RectangleOut, RectangleOut, ErrorOut) -> Int32

    let makeStream: @convention(c) (UnsafeRawPointer?, Int, Object) -> Object
    let release: @convention(c) (Object) -> Void
    private let freeError: @convention(c) (Object) -> Void

    let makeSurface: @convention(c) (UnsafeMutableRawPointer, Int32, Int32, Int32, Int32) -> Object
    let flush: @convention(c) (Object) -> Void
    let destroySurface: @convention(c) (Object) -> Void
    let makeContext: @convention(c) (Object) -> Object
    let status: @convention(c) (Object) -> Int32
    let destroyContext: @convention(c) (Object) -> Void

    let makeFontMap: @convention(c) (Int32) -> Object
    let configureFontMap: @convention(c) (Object, Object) -> Void
    let setDefaultFontMap: @convention(c) (Object) -> Void

    static func loaded() throws(ImageProblem) -> Librsvg {
        try shared.mapError(ImageProblem.missingLibrary).get()
    }

    private init() throws(Failure) {
        let library = try SharedLibrary("librsvg-2", version: 2, from: SystemPackage("librsvg", debian: "librsvg2-2"))
        parse = try library.symbol("rsvg_handle_new_from_stream_sync")
        setDPI = try library.symbol("rsvg_handle_set_dpi")
        setStyleSheet = try library.symbol("rsvg_handle_set_stylesheet")
        draw = try library.symbol("rsvg_handle_render_layer")
        measure = try library.symbol("rsvg_handle_get_geometry_for_layer")
        makeStream = try library.symbol("g_memory_input_stream_new_from_data")
        release = try library.symbol("g_object_unref")
        freeError = try library.symbol("g_error_free")
        makeSurface = try library.symbol("cairo_image_surface_create_for_data")
        flush = try library.symbol("cairo_surface_flush")
        destroySurface = try library.symbol("cairo_surface_destroy")
        makeContext = try library.symbol("cairo_create")
        status = try library.symbol("cairo_status")
        destroyContext = try library.symbol("cairo_destroy")
        makeFontMap = try library.symbol("pango_cairo_font_map_new_for_font_type")
        configureFontMap = try library.symbol("pango_fc_font_map_set_config")
        setDefaultFontMap = try library.symbol("pango_cairo_font_map_set_default")

        func number(_ part: String) throws(Failure) -> UInt32 {
            let address: UnsafePointer<UInt32> = try library.symbol("rsvg_\(part)_version")
            return address.pointee
        }
        let major = try number("major")
        minorVersion = try number("minor")
        var versions = ["librsvg": "\(major).\(minorVersion).\(try number("micro"))"]
        for name in ["cairo", "pango"] {
            let version: @convention(c) () -> UnsafePointer<CChar> = try library.symbol("\(name)_version_string")
            versions[name] = String(cString: version())
        }
        self.versions = versions
        Self.loadedVersions.withLock { $0 = versions }

        // What goes wrong comes back as an error, so what these libraries would print as well is dropped.
        typealias LogHandler = @convention(c) (Text, Int32, Text, Object) -> Void
        let setLogHandler: @convention(c) (Text, Int32, LogHandler, Object) -> UInt32 =
            try library.symbol("g_log_set_handler")
        let allLevels: Int32 = -1
        for domain in ["librsvg", "Pango", "GdkPixbuf"] {
            _ = setLogHandler(domain, allLevels, { _, _, _, _ in }, nil)
        }
    }

    func problem(consuming error: Object) -> SVGProblem {
        guard let error else { return .damaged(detail: "librsvg gives no reason") }
        defer { freeError(error) }
        let message = UnsafeRawPointer(error).load(fromByteOffset: Self.messageOffset, as: Text.self)
        return .damaged(detail: message.map { String(cString: $0).singleSpaced.printable } ?? "")
    }
}
