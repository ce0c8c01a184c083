import CardPressCodecs
import CardPressSupport
import CardPressTextFormats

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
