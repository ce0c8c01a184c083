/// An SVG file that has been read.
struct SVGTree: Sendable {
    let root: SVGElement
    let frame: SVGFrame
    /// Of elements with the same id, it has the first.
    let elementsByID: [String: SVGElement]
    /// The ids that may follow an image's path, in the order of the file.
    let partIDs: [String]
    /// The addresses of the style sheets that it links to, but for those that only bring fonts.
    let linkedSheets: [String]
    /// The size of its markup, once that is inflated and its entities are replaced.
    let markupBytes: Int
    let elementCount: Int

    /// About how much memory it holds.
    var byteCount: Int {
        let bytesPerElement = 300
        return markupBytes + bytesPerElement * elementCount
    }
}
