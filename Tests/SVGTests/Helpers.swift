import CardPressGeometry
import CardPressPixels
import CardPressSVG
import CardPressSupport

let red = Pixel(red: 255, green: 0, blue: 0, alpha: 255)
let blue = Pixel(red: 0, green: 0, blue: 255, alpha: 255)

/// A file with this content, and these attributes on its root.
func svg(_ content: String, root: String = #"viewBox="0 0 8 4""#) -> [UInt8] {
    Array(#"<svg xmlns="http://www.w3.org/2000/svg" \#(root)>\#(content)</svg>"#.utf8)
}

func notes(of file: [UInt8], id: String? = nil) throws -> SVGNotes {
    try SVGDocument(file).notes(of: SVGDocument.Selection(id: id))
}

func view(of document: SVGDocument, id: String?, language: String? = nil) throws -> SVGView {
    let selection = SVGDocument.Selection(id: id, language: language)
    return try document.view(of: selection, notes: document.notes(of: selection), fonts: SVGFonts())
}

func size(of file: [UInt8], id: String? = nil) throws -> Point {
    try view(of: SVGDocument(file), id: id).size
}

func address(of bytes: [UInt8], type: String = "image/png") -> String {
    "data:\(type);base64," + Base64.encode(bytes)
}

/// The file, or one element of it, stretched over the pixels.
func draw(_ file: [UInt8], id: String? = nil, language: String? = nil, width: Int = 8, height: Int = 4) throws -> Pixmap
{
    let document = try SVGDocument(file)
    let view = try view(of: document, id: id, language: language)
    let map = Affine(scale: Point(Double(width), Double(height)) / view.size)
    return try document.draw(view, map: map, width: width, height: height, fonts: SVGFonts())
}

extension Pixmap {
    subscript(x: Int, y: Int) -> Pixel { row(y)[x] }

    /// A letter for each pixel of a row: `r` for red, `b` for blue, `.` for nothing and `?` for anything else.
    func letters(inRow y: Int) -> String {
        let letters: [Pixel: Character] = [red: "r", blue: "b", 0: "."]
        return String((0..<width).map { letters[row(y)[$0]] ?? "?" })
    }
}
