import CardPressSupport
import CardPressTextFormats

func file(_ text: String) throws -> TextFile {
    try TextFile(Blob(Array(text.utf8)), path: "a.json")
}

func parse(_ text: String) throws -> JSON {
    try JSONParser.parse(file(text))
}

extension TextFile {
    var text: String { String(decoding: blob.bytes[start...], as: UTF8.self) }
}

extension JSON.Position {
    /// As `line:column`.
    var text: String { "\(line):\(column)" }
}
