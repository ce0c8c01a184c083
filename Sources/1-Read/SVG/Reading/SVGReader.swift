import CardPressDecoders
import CardPressSupport
import CardPressTextFormats

/// Reads an SVG file into an `SVGTree`, and gives each element the declarations that apply to it.
final class SVGReader {
    private static let namespace = "http://www.w3.org/2000/svg"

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
            markupBytes: byteCount,
            elementCount: elements.count)
    }
}

extension String {
    /// `href` for `xlink:href`.
    var withoutPrefix: String {
        utf8.lastIndex(of: .colon).map { String(self[utf8.index(after: $0)...]) } ?? self
    }
}
