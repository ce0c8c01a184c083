/// The sizes beyond which an SVG is refused. librsvg cannot be stopped once it has started, and ends the process
/// when memory runs out, so each is checked before it is called.
enum SVGLimit {
    /// Once it is inflated and its entities are replaced.
    static let bytes = 64 << 20
    /// In the file.
    static let elements = 200_000
    /// With each counted as often as it is used.
    static let drawnElements = 500_000
    /// Of elements inside each other, and of those that they refer to.
    static let depth = 256
    /// The tests of selectors against elements, and the declarations that those then get.
    static let styleSteps = 10_000_000
    /// Of the markup that librsvg is given, in which pictures may have grown and parts been copied.
    static let writtenBytes = 4 * bytes
    /// Of all the bitmaps that one drawing shows.
    static let embeddedPixels = 64_000_000
    /// In pixels, and in user units. Pango's arithmetic overflows not far beyond it.
    static let fontSize = 10_000.0
    /// For the layers, filter results and pattern tiles of one drawing.
    static let workingBytes = 1 << 30
    /// For all of one drawing, in estimated nanoseconds. Layers take a share that grows with the file.
    static let work = 6e10
    /// For its filters, dashes and crossings, which a few bytes can make slow.
    static let effectWork = 4e9
    /// A large drawing may take this much for each pixel instead.
    static let effectWorkPerPixel = 4e3
}
