internal import CardPressCExpat
import CardPressSupport

/// A start tag. Names keep their namespace prefix.
struct XMLTag {
    let name: String
    let attributes: [String: String]
}

/// What an XML document holds, besides its prolog and its comments.
enum XMLContent {
    case open(XMLTag)
    /// A stretch of text may come in several pieces.
    case text(String)
    case close
    /// The address in an `<?xml-stylesheet?>`.
    case styleSheet(String)
}

/// Reads XML through Expat, which replaces the document's own entities and opens nothing.
final class XMLScanner {
    /// How much entities may add, once the document has passed Expat's threshold of 8 MB.
    private static let mostAmplification: Float = 2

    private let parser: XML_Parser
    private let handle: (XMLContent) throws -> Void
    /// What `handle` threw. Expat may call once or twice more after it is told to stop.
    private var error: (any Error)?

    private init(parser: XML_Parser, handle: @escaping (XMLContent) throws -> Void) {
        self.parser = parser
        self.handle = handle
    }

    /// `text` is UTF-8, whatever its prolog says. `firstLine` is the number of the line that it starts on.
    static func scan(_ text: ArraySlice<UInt8>, firstLine: Int, handle: @escaping (XMLContent) throws -> Void) throws {
        guard let parser = XML_ParserCreate("UTF-8") else { throw SVGProblem.tooManyBytes }
        defer { XML_ParserFree(parser) }
        let scanner = XMLScanner(parser: parser, handle: handle)
        scanner.listen()

        let status = text.withUnsafeBytes { bytes in
            XML_Parse(parser, bytes.assumingMemoryBound(to: CChar.self).baseAddress, Int32(clamping: bytes.count), 1)
        }
        if let error = scanner.error { throw error }
        guard status != XML_STATUS_OK else { return }

        let line = Int(clamping: XML_GetCurrentLineNumber(parser)) + firstLine - 1
        let code = XML_GetErrorCode(parser)
        let reason =
            switch code {
            case XML_ERROR_AMPLIFICATION_LIMIT_BREACH: "its entities multiply beyond the limit"
            case XML_ERROR_NO_ELEMENTS, XML_ERROR_UNCLOSED_TOKEN: "it ends too soon"
            default: String(cString: XML_ErrorString(code))
            }
        throw SVGProblem.damaged(detail: "line \(line): \(reason)")
    }

    private func listen() {
        XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, Self.mostAmplification)
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { scanner, name, attributes in
            guard let name else { return }
            let tag = XMLTag(name: String(cString: name), attributes: XMLScanner.attributes(in: attributes))
            XMLScanner.at(scanner)?.pass(.open(tag))
        }
        XML_SetEndElementHandler(parser) { scanner, _ in
            XMLScanner.at(scanner)?.pass(.close)
        }
        XML_SetProcessingInstructionHandler(parser) { scanner, target, data in
            guard let target, let data, String(cString: target) == "xml-stylesheet" else { return }
            let words = String(cString: data).split { "\"' ".contains($0) }
            guard let address = words.drop(while: { $0 != "href=" }).dropFirst().first else { return }
            XMLScanner.at(scanner)?.pass(.styleSheet(String(address)))
        }
        XML_SetCharacterDataHandler(parser) { scanner, text, count in
            let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
            XMLScanner.at(scanner)?.pass(.text(String(decoding: bytes, as: UTF8.self)))
        }
    }

    private func pass(_ content: XMLContent) {
        guard error == nil else { return }
        do {
            try handle(content)
        } catch {
            self.error = error
            XML_StopParser(parser, 0)
        }
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLScanner? {
        pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    /// In Expat's list, names and values alternate until a null pointer.
    private static func attributes(in list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) -> [String: String] {
        var attributes: [String: String] = [:]
        var index = 0
        while let name = list?[index], let value = list?[index + 1] {
            attributes[String(cString: name)] = String(cString: value)
            index += 2
        }
        return attributes
    }
}

extension String {
    /// `href` for `xlink:href`.
    var withoutPrefix: String {
        utf8.lastIndex(of: .colon).map { String(self[utf8.index(after: $0)...]) } ?? self
    }
}
