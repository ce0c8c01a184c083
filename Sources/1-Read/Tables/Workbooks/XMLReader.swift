internal import CardPressCExpat
import CardPressSupport

/// A tag in an XML document. Names come without their namespace prefix.
enum XMLEvent {
    case open(String, attributes: [String: String])
    /// With the text since the last tag.
    case close(String, text: String)
}

/// Turns the chunks of one XML document into events, through Expat.
final class XMLReader {
    private let parser: XML_Parser
    private let handle: (XMLEvent) -> Void
    /// Since the last tag. Expat may deliver it in several pieces.
    private var text: [UInt8] = []

    init?(handle: @escaping (XMLEvent) -> Void) {
        guard let parser = XML_ParserCreate(nil) else { return nil }
        self.parser = parser
        self.handle = handle

        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { reader, name, attributes in
            XMLReader.at(reader)?.open(name, attributes: attributes)
        }
        XML_SetEndElementHandler(parser) { reader, name in
            XMLReader.at(reader)?.close(name)
        }
        XML_SetCharacterDataHandler(parser) { reader, text, count in
            XMLReader.at(reader)?.text += UnsafeRawBufferPointer(start: text, count: Int(count))
        }
    }

    deinit {
        XML_ParserFree(parser)
    }

    /// An empty chunk ends the document. False when it is not well formed.
    func read(_ chunk: UnsafeBufferPointer<CChar>) -> Bool {
        let isFinal: Int32 = chunk.isEmpty ? 1 : 0
        return withExtendedLifetime(self) {
            XML_Parse(parser, chunk.baseAddress, Int32(chunk.count), isFinal) == XML_STATUS_OK
        }
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLReader? {
        pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    /// In Expat's list, names and values alternate until a null pointer.
    private func open(_ name: UnsafePointer<CChar>?, attributes list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        var attributes: [String: String] = [:]
        var index = 0
        while let key = list?[index], let value = list?[index + 1] {
            attributes[Self.localName(key)] = String(cString: value)
            index += 2
        }

        text.removeAll(keepingCapacity: true)
        handle(.open(Self.localName(name), attributes: attributes))
    }

    private func close(_ name: UnsafePointer<CChar>?) {
        handle(.close(Self.localName(name), text: String(decoding: text, as: UTF8.self)))
        text.removeAll(keepingCapacity: true)
    }

    private static func localName(_ name: UnsafePointer<CChar>?) -> String {
        guard let name else { return "" }
        guard let colon = strrchr(name, Int32(UInt8.colon)) else { return String(cString: name) }
        return String(cString: colon + 1)
    }
}
