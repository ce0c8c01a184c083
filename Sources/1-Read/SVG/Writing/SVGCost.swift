/// What drawing an element takes, with all that is inside it and all that it refers to.
struct SVGCost {
    /// Estimates in nanoseconds, from timing librsvg on one core.
    enum Work {
        /// For each pixel of the drawing.
        static let layer = 0.8
        static let dash = 8000.0
        /// For each place where a path crosses itself.
        static let crossing = 1000.0
    }

    /// A mask takes as long as this many layers.
    static let passesOfMask = 16.0

    var elements = 0.0
    var depth = 0
    /// How many surfaces as large as the drawing are held at once.
    var surfaces = 0
    /// How many times the whole drawing is gone over for layers.
    var passes = 0.0
    /// Of filters, dashes and crossings, in nanoseconds.
    var effectWork = 0.0
    /// The most area of pattern tiles that is held at once, in the user units around the element.
    var tileArea = 0.0
    /// The area of tiles that is gone over, in the same units.
    var tilePasses = 0.0

    /// Adds something that is drawn before or after the rest.
    mutating func add(_ other: SVGCost, times: Double = 1) {
        elements += other.elements * times
        passes += other.passes * times
        effectWork += other.effectWork * times
        tilePasses += other.tilePasses * times
        depth = max(depth, other.depth)
        surfaces = max(surfaces, other.surfaces)
        tileArea = max(tileArea, other.tileArea)
    }

    /// As it is seen from outside a transform that enlarges areas by `factor`.
    mutating func enlarge(by factor: Double) {
        if tileArea > 0 { tileArea *= factor }
        if tilePasses > 0 { tilePasses *= factor }
    }

    /// Whether drawing it on `pixels` pixels, of which `density` lie in a square user unit, stays within the limits.
    func isBearable(pixels: Double, density: Double) -> Bool {
        let bytes = 4 * (Double(surfaces) * pixels + tileArea * density)
        let work = (passes * pixels + tilePasses * density) * Work.layer + effectWork
        return bytes <= Double(SVGLimit.workingBytes) && work <= SVGLimit.work
            && effectWork <= max(SVGLimit.effectWork, SVGLimit.effectWorkPerPixel * pixels)
    }
}
