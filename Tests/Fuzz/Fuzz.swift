import CardFormats
import CardPress
import ImageCodecs
import Resolve
import Support
import Tables
import TextFormats

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
    _ count: UnsafeMutablePointer<Int32>,
    _ words: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

/// Runs the libFuzzer target that `CARDPRESS_FUZZ` names, in a copy of the game example's folder.
@main
enum Fuzz {
    static let access: FileSource = FileSource(root: ".")
    static let target: String = Environment.value(of: "CARDPRESS_FUZZ") ?? ""

    static func main() {
        var (count, words) = (CommandLine.argc, CommandLine.unsafeArgv)
        exit(
            runDriver(&count, &words) { bytes, count in
                try? Fuzz.test(Array(UnsafeBufferPointer(start: bytes, count: count)))
                return 0
            })
    }

    static func read(_ name: String, _ bytes: [UInt8]) -> [Card] {
        let file = DeckFile(name, content: Blob(bytes), options: ReadingOptions(), files: access)
        return file.sources().prefix(3).flatMap { source in
            let card = source.resolve()
            _ = card.sourceDigest()
            return card.diagnostics.hasErrors ? [] : card.faces.map(\.card)
        }
    }

    static func test(_ bytes: [UInt8]) throws {
        let text = String(decoding: bytes, as: UTF8.self)
        switch target {
        case "json":
            for card in read("fuzz.json", bytes) {
                precondition(
                    (try? Card(json: card.jsonText)) != nil || card.jsonText.contains("data"),
                    "a saved card does not open")
            }
        case "table":
            _ = (read("fuzz.csv", bytes), read("fuzz.txt", bytes))
            _ = NumberFormat(text).show(Double(bitPattern: Digest(bytes).low >> 12 | 0x40F << 52), startsIn1904: false)
        case "template":
            let value = JSON(text).written()
            let card =
                #"{"data": "cards.csv", "lookups": {"a": {"Ember": [1]}}, "elements": [{"text": \#(value)}, {"image": \#(value), "if": \#(value)}]}"#
            _ = read("fuzz.json", Array(card.utf8))
        case "markup": _ = Markup(text, hasTags: true, icons: IconTokens([":gold:": "icons/gold.png"]))
        case "exif":
            _ = Orientation(exif: bytes)
            let file = try ImageFile.probe(bytes)
            if file.width * file.height < 1 << 16 { _ = try file.decode(bytes) }
        case "values": _ = (try? Color(css: text), try? Length(parsing: text), try? CardSize(parsing: text))
        case "render":
            var options = Renderer.Options()
            (options.root, options.usesSystemFonts, options.width, options.jobs) = (".", false, 96, 1)
            let renderer = try Renderer(options: options)
            for card in read("fuzz.json", bytes).prefix(1)
            where try renderer.engine.layOut(card, options: renderer.options).drawing.list.height < 600 {
                _ = try renderer.png(card)
            }
        default: fatalError("unknown target \(target)")
        }
    }
}
