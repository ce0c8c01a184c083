internal import CardPressCExpat
import CardPressSupport

/// What an XML document holds, besides its prolog and its comments.
package enum XMLEvent {
    /// What stands between the last tag and a start tag. It is never empty.
    case text(String)
    case open(String, attributes: [String: String])
    /// With the text since the last tag.
    case close(String, text: String)
    /// A processing instruction, as in `<?target data?>`.
    case instruction(target: String, data: String)
}

/// Why a document is not well formed.
package struct XMLError: Error {
    package let line: Int
    package let reason: String
}

/// Turns one XML document into events through Expat, which replaces the document's own entities and opens nothing.
package final class XMLReader {
    /// How much entities may add, once the document has passed Expat's threshold of 8 MB.
    private static let mostAmplification: Float = 2

    private let parser: XML_Parser
    private let keepsPrefixes: Bool
    private let handle: (XMLEvent) throws -> Void
    /// Since the last tag. Expat may deliver it in several pieces.
    private var text: [UInt8] = []
    /// What `handle` threw. Expat may call once or twice more after it is told to stop.
    private var error: (any Error)?

    /// An `encoding` overrules the prolog's. Without `keepsPrefixes`, `r:id` is `id`. Nil when memory is short.
    package init?(encoding: String? = nil, keepsPrefixes: Bool, handle: @escaping (XMLEvent) throws -> Void) {
        guard let parser = XML_ParserCreate(encoding) else { return nil }
        self.parser = parser
        self.keepsPrefixes = keepsPrefixes
        self.handle = handle

        XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, Self.mostAmplification)
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { reader, name, attributes in
            XMLReader.at(reader)?.open(name, attributes: attributes)
        }
        XML_SetEndElementHandler(parser) { reader, name in
            guard let reader = XMLReader.at(reader) else { return }
            reader.pass(.close(reader.name(at: name), text: reader.takeText()))
        }
        XML_SetCharacterDataHandler(parser) { reader, text, count in
            XMLReader.at(reader)?.text += UnsafeRawBufferPointer(start: text, count: Int(count))
        }
        XML_SetProcessingInstructionHandler(parser) { reader, target, data in
            guard let target, let data else { return }
            XMLReader.at(reader)?.pass(.instruction(target: String(cString: target), data: String(cString: data)))
        }
    }

    deinit {
        XML_ParserFree(parser)
    }

    /// Reads the document's next chunk. It throws an `XMLError`, or what the handler threw.
    package func read(_ chunk: UnsafeRawBufferPointer, isLast: Bool) throws {
        let start = chunk.assumingMemoryBound(to: CChar.self).baseAddress
        let status = XML_Parse(parser, start, Int32(clamping: chunk.count), isLast ? 1 : 0)
        if let error { throw error }
        guard status != XML_STATUS_OK else { return }

        let code = XML_GetErrorCode(parser)
        let reason =
            switch code {
            case XML_ERROR_AMPLIFICATION_LIMIT_BREACH: "its entities multiply beyond the limit"
            case XML_ERROR_NO_ELEMENTS, XML_ERROR_UNCLOSED_TOKEN: "it ends too soon"
            default: String(cString: XML_ErrorString(code))
            }
        throw XMLError(line: Int(clamping: XML_GetCurrentLineNumber(parser)), reason: reason)
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLReader? {
        pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    /// In Expat's list, names and values alternate until a null pointer.
    private func open(_ tag: UnsafePointer<CChar>?, attributes list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        var attributes: [String: String] = [:]
        var index = 0
        while let key = list?[index], let value = list?[index + 1] {
            attributes[name(at: key)] = String(cString: value)
            index += 2
        }
        if !text.isEmpty { pass(.text(takeText())) }
        pass(.open(name(at: tag), attributes: attributes))
    }

    private func name(at start: UnsafePointer<CChar>?) -> String {
        guard let start else { return "" }
        guard !keepsPrefixes, let colon = strrchr(start, Int32(UInt8.colon)) else { return String(cString: start) }
        return String(cString: colon + 1)
    }

    private func takeText() -> String {
        defer { text.removeAll(keepingCapacity: true) }
        return String(decoding: text, as: UTF8.self)
    }

    private func pass(_ event: XMLEvent) {
        guard error == nil else { return }
        do {
            try handle(event)
        } catch {
            self.error = error
            XML_StopParser(parser, 0)
        }
    }
}
