import CardPressCodecs
import CardPressDecoders
import CardPressSupport
import CardPressTextFormats

/// Reads an SVG file into an `SVGTree`, and gives each element the declarations that apply to it.
final class SVGReader {
    private static let namespace = "http://www.w3.org/2000/svg"
    /// About what an element holds besides its text.
    private static let bytesPerElement = 300

    /// In the order of the file.
    private var elements: [SVGElement] = []
    private var open: [SVGElement] = []
    /// Those that stand for SVG's namespace.
    private var prefixes: Set<Substring> = []
    private var byteCount = 0
    private var sheet = StyleSheet()

    static func read(_ file: [UInt8]) throws -> SVGTree {
        let markup = try SVGText.markup(in: file)
        // XML allows nothing before its prolog, but markup that was pasted often has a blank line there.
        let start = markup.firstIndex { $0 > .space } ?? markup.endIndex
        let reader = SVGReader()
        guard let xml = XMLReader(encoding: "UTF-8", keepsPrefixes: true, handle: reader.take) else {
            throw SVGProblem.tooManyBytes
        }
        do {
            try markup[start...].withUnsafeBytes { try xml.read($0, isLast: true) }
        } catch let error as XMLError {
            let line = error.line + markup[..<start].count { $0 == .lineFeed }
            throw SVGProblem.damaged(detail: "line \(line): \(error.reason)")
        }
        return try reader.tree()
    }

    private func take(_ event: XMLEvent) throws {
        switch event {
        case .text(let text):
            add(text)
        case .open(let tag, let attributes):
            try start(tag, attributes: attributes)
        case .close(_, let text):
            add(text)
            end()
        case .instruction(let target, let data):
            let address = data.split { "\"' ".contains($0) }.drop { $0 != "href=" }.dropFirst().first
            if target == "xml-stylesheet", let address { sheet.link(to: String(address)) }
        }
        guard byteCount <= SVGLimit.bytes else { throw SVGProblem.tooManyBytes }
    }

    private func start(_ tag: String, attributes written: [String: String]) throws {
        guard !elements.isEmpty || tag.withoutPrefix == "svg" else { throw ImageProblem.unrecognized }
        guard open.count < SVGLimit.depth else { throw SVGProblem.tooDeep }
        guard elements.count < SVGLimit.elements else { throw SVGProblem.tooManyElements }

        var attributes = written
        for (name, value) in written {
            byteCount += name.utf8.count + value.utf8.count
            if name.hasPrefix("xmlns:"), value == Self.namespace { prefixes.insert(name.dropFirst("xmlns:".count)) }
            if name.hasSuffix(":href"), written["href"] == nil {
                attributes["href"] = attributes.removeValue(forKey: name)
            }
        }
        let isSVG = elements.isEmpty || prefixes.contains(tag.prefix { $0 != ":" })
        let element = SVGElement(isSVG ? tag.withoutPrefix : tag, attributes: attributes)

        open.last?.append(element)
        open.append(element)
        elements.append(element)
    }

    private func add(_ text: String) {
        byteCount += text.utf8.count
        if !text.isEmpty { open.last?.append(text) }
    }

    private func end() {
        guard let element = open.popLast() else { return }
        if element.name == "style" { sheet.add(element.text, media: element["media"] ?? "") }
        if element.name.withoutPrefix == "link", element["rel"] == "stylesheet" {
            sheet.link(to: element["href"] ?? "")
        }
    }

    private func tree() throws -> SVGTree {
        guard let root = elements.first else { throw ImageProblem.unrecognized }
        var elementsByID: [String: SVGElement] = [:]
        var partIDs: [String] = []
        var steps = 0
        for element in elements {
            element.declarations =
                SVGProperty.declarations(among: element.attributes)
                + (try sheet.declarations(for: element, steps: &steps))

            guard let id = element["id"], elementsByID[id] == nil else { continue }
            elementsByID[id] = element
            if SVGElement.parts.contains(element.name) { partIDs.append(id) }
        }
        return SVGTree(
            root: root,
            frame: SVGFrame(of: root),
            elementsByID: elementsByID,
            partIDs: partIDs,
            linkedSheets: sheet.links,
            byteCount: byteCount + Self.bytesPerElement * elements.count)
    }
}

extension String {
    /// `href` for `xlink:href`.
    var withoutPrefix: String {
        utf8.lastIndex(of: .colon).map { String(self[utf8.index(after: $0)...]) } ?? self
    }
}

/// Gets from the bytes of an SVG file to its markup, however it was saved.
package enum SVGText {
    /// How far into a file its `<svg` is looked for. Licences and entities may come before it.
    private static let openingSize = 1 << 18
    private static let prologSize = 200

    /// Whether a file is meant as an SVG. No other image starts with a tag or is stored in gzip.
    package static func isSVG(_ file: [UInt8]) -> Bool {
        if Gzip.contentSize(of: file) != nil { return true }
        // Without its zero bytes and its byte-order mark, ASCII text in UTF-16 is the same as in UTF-8.
        let opening = file.prefix(openingSize)
        guard opening.first(where: \.isASCIIGraphic) == .lessThan else { return false }

        let tags = opening.filter { $0 != 0 }.split(separator: .lessThan)
        let names = tags.lazy.map { String(decoding: $0.prefix { $0.isASCIILetter || $0 == .colon }, as: UTF8.self) }
        let first = names.map { $0.lowercased().withoutPrefix }.first { $0 == "svg" || $0 == "html" }
        return first == "svg"
    }

    /// UTF-8 with no byte-order mark.
    static func markup(in file: [UInt8]) throws(SVGProblem) -> [UInt8] {
        let bytes = try inflated(file)
        guard bytes.count <= SVGLimit.bytes else { throw .tooManyBytes }

        // Editors leave the prolog as it was, so it is believed only if the bytes do not speak for themselves.
        let blob = Blob(bytes)
        let unicode = try? TextFile(blob, path: "")
        guard let text = unicode ?? (try? TextFile(blob, path: "", encoding: declaredEncoding(in: bytes))) else {
            throw .damaged(detail: "it is not UTF-8, nor in an encoding that it declares")
        }
        return withExtendedLifetime(text) { Array(text.blob.bytes[text.start...]) }
    }

    private static func inflated(_ file: [UInt8]) throws(SVGProblem) -> [UInt8] {
        guard let size = Gzip.contentSize(of: file) else { return file }
        // A file that was cut short ends in any number at all, so the size is believed only if deflate can reach it.
        let greatestRatio = 1032
        guard size <= SVGLimit.bytes || size > file.count * greatestRatio else { throw .tooManyBytes }
        guard size <= SVGLimit.bytes, let content = Gzip.content(of: file, size: size) else {
            throw .damaged(detail: "it cannot be inflated")
        }
        return content
    }

    private static func declaredEncoding(in bytes: [UInt8]) -> String? {
        let words = String(decoding: bytes.prefix(prologSize), as: UTF8.self).split { "\"' =".contains($0) }
        return words.drop { $0 != "encoding" }.dropFirst().first.map(String.init)
    }
}
