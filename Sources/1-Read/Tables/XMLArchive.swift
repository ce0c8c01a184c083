internal import CExpat
internal import CMinizip
import Support

/// The XML parts of a zip file, through minizip and Expat.
final class XMLArchive {
    enum Event {
        /// Names come without their namespace prefix.
        case open(String, [String: String])
        /// With the text since the last tag.
        case close(String, text: String)
    }

    private final class Listener {
        var text: [UInt8] = []
        let handle: (Event) -> Void
        init(_ handle: @escaping (Event) -> Void) { self.handle = handle }

        static func at(_ pointer: UnsafeMutableRawPointer?) -> Listener? {
            pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
        }
    }

    private let zip: unzFile
    private var unpacked = 0

    init?(path: String) {
        guard let zip = unzOpen64(path) else { return nil }
        self.zip = zip
    }

    deinit { unzClose(zip) }

    /// False when there is no such part.
    @discardableResult
    func read(_ part: String, _ handle: @escaping (Event) -> Void) throws -> Bool {
        guard unzLocateFile(zip, part, 2) == UNZ_OK else { return false }
        let (damaged, tooLarge) = (
            Failure("the workbook is damaged (in \(part))", hint: "save it again"),
            Limit.fileTooLarge("the unpacked workbook")
        )
        var info = unz_file_info64()
        unzGetCurrentFileInfo64(zip, &info, nil, 0, nil, 0, nil, 0)
        guard info.uncompressed_size <= Limit.fileBytes - unpacked else { throw tooLarge }
        guard unzOpenCurrentFile(zip) == UNZ_OK, let parser = XML_ParserCreate(nil) else { throw damaged }
        let listener = Listener(handle)
        defer { withExtendedLifetime(listener) { XML_ParserFree(parser) } }
        XML_SetUserData(parser, Unmanaged.passUnretained(listener).toOpaque())
        XML_SetElementHandler(
            parser,
            { context, name, pairs in
                var (attributes, index) = ([String: String](), 0)
                while let key = pairs?[index], let value = pairs?[index + 1] {
                    attributes[localName(key)] = String(cString: value)
                    index += 2
                }
                Listener.at(context)?.text.removeAll(keepingCapacity: true)
                Listener.at(context)?.handle(.open(localName(name), attributes))
            },
            { context, name in
                guard let listener = Listener.at(context) else { return }
                listener.handle(.close(localName(name), text: String(decoding: listener.text, as: UTF8.self)))
                listener.text.removeAll(keepingCapacity: true)
            })
        XML_SetCharacterDataHandler(parser) { context, text, count in
            Listener.at(context)?.text += UnsafeRawBufferPointer(start: text, count: Int(count))
        }
        var chunk = [CChar](repeating: 0, count: 1 << 16)
        while true {
            let count = unzReadCurrentFile(zip, &chunk, 1 << 16)
            guard count >= 0, XML_Parse(parser, chunk, count, count == 0 ? 1 : 0) == XML_STATUS_OK else {
                throw damaged
            }
            unpacked += Int(count)
            guard unpacked <= Limit.fileBytes else { throw tooLarge }
            if count == 0 { break }
        }
        guard unzCloseCurrentFile(zip) == UNZ_OK else { throw damaged }
        return true
    }
}

private func localName(_ name: UnsafePointer<CChar>?) -> String {
    name.map { name in strrchr(name, 58).map { String(cString: $0 + 1) } ?? String(cString: name) } ?? ""
}
