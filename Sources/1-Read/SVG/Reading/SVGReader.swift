import CardPressDecoders
import CardPressSupport

/// Reads an SVG file into an `SVGTree`, and gives each element the declarations that apply to it.
final class SVGReader {
    private static let namespace = "http://www.w3.org/2000/svg"

    /// In the order of the file.
    private var elements: [SVGElement] = []
    private var open: [SVGElement] = []
    /// Those that stand for SVG's namespace.
    private var prefixes: Set<Substring> = []
    /// Expat gives a stretch of text in pieces.
    private var pendingText = ""
    private var byteCount = 0
    private var sheet = StyleSheet()

    static func read(_ file: [UInt8]) throws -> SVGTree {
        let markup = try SVGText.markup(in: file)
        // XML allows nothing before its prolog, but markup that was pasted often has a blank line there.
        let start = markup.firstIndex { $0 > .space } ?? markup.endIndex
        let reader = SVGReader()
        try XMLScanner.scan(markup[start...], firstLine: markup[..<start].count { $0 == .lineFeed } + 1) {
            try reader.take($0)
        }
        return try reader.tree()
    }

    private func take(_ content: XMLContent) throws {
        switch content {
        case .open(let tag):
            endText()
            try start(tag)
        case .text(let text):
            pendingText += text
            byteCount += text.utf8.count
        case .close:
            endText()
            end()
        case .styleSheet(let address):
            sheet.link(to: address)
        }
        guard byteCount <= SVGLimit.bytes else { throw SVGProblem.tooManyBytes }
    }

    private func start(_ tag: XMLTag) throws {
        guard !elements.isEmpty || tag.name.withoutPrefix == "svg" else { throw ImageProblem.unrecognized }
        guard open.count < SVGLimit.depth else { throw SVGProblem.tooDeep }
        guard elements.count < SVGLimit.elements else { throw SVGProblem.tooManyElements }

        var attributes = tag.attributes
        for (name, value) in tag.attributes {
            byteCount += name.utf8.count + value.utf8.count
            if name.hasPrefix("xmlns:"), value == Self.namespace { prefixes.insert(name.dropFirst("xmlns:".count)) }
            if name.hasSuffix(":href"), tag.attributes["href"] == nil {
                attributes["href"] = attributes.removeValue(forKey: name)
            }
        }
        let isSVG = elements.isEmpty || prefixes.contains(tag.name.prefix { $0 != ":" })
        let element = SVGElement(isSVG ? tag.name.withoutPrefix : tag.name, attributes: attributes)

        open.last?.append(element)
        open.append(element)
        elements.append(element)
    }

    private func endText() {
        if !pendingText.isEmpty { open.last?.append(pendingText) }
        pendingText = ""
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
