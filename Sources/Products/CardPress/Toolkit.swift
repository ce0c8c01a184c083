import CardPressGoldens
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// What a command-line program needs around the library, so that its own messages, files and JSON are like the
/// library's. The `cardpress` command is such a program, and uses nothing that is not public.
public enum Toolkit {
    /// For a process that does nothing but draw: has the allocator keep freed pixel buffers for the next card.
    public static func keepFreedMemory() { Environment.keepFreedMemory() }

    /// For a process that is about to end: waits until no card has only one side in place, and holds up all later
    /// ones for good.
    public static func haltWriting() { OutputFile.haltCommits() }
}

/// Files. The path `-` is standard input or output, and what throws throws `CardError`.
extension Toolkit {
    /// Reads a file or a pipe, however the accents of its name are stored.
    public static func read(_ path: String) throws -> [UInt8] {
        try CardError.wrapping { try FileSource().openInput(path).bytes() }
    }

    /// Makes the file's folder, and has the file appear whole or not at all.
    public static func write(_ bytes: [UInt8], to path: String) throws {
        try CardError.wrapping { try OutputFile(path, holding: [bytes], makingFolder: true).commit() }
    }

    /// The absolute path with links followed, even of what does not exist yet. Two paths to one file give the same.
    public static func resolved(_ path: String) -> String { FilePath.resolved(FileSource().storedPath(ofInput: path)) }

    /// A path within a folder, as messages show it.
    public static func join(_ folder: String, _ path: String) -> String { FilePath.join(folder, path) }

    /// The extension in lower case. A path that ends in a slash has none.
    public static func suffix(of path: String) -> String { FilePath.suffix(of: path) }
}

/// Wording.
extension Toolkit {
    /// As in "1 card" and "1,200 cards".
    public static func counted(_ count: Int, _ noun: String) -> String { count.counted(noun) }

    /// With commas between thousands.
    public static func grouped(_ number: Int) -> String { number.grouped }

    /// With at most that many decimals, from 0 to 15.
    public static func rounded(_ number: Double, places: Int) -> String { number.short(min(max(places, 0), 15)) }

    /// As in "a, b, c and 37 more".
    public static func abridged(_ names: [String]) -> String { names.abridged }

    /// On one line, and with nothing that a terminal would act on.
    public static func printable(_ text: String) -> String { text.printable }

    /// The same in quotes, and cut short if it is long.
    public static func quoted(_ text: String) -> String { text.quoted }

    /// The candidate that `word` is most likely a slip for.
    public static func nearest(to word: String, in candidates: [String]) -> String? { word.nearest(in: candidates) }

    /// "did you mean …?", or else a list of the candidates.
    public static func suggestion(for word: String, from candidates: [String]) -> String {
        word.suggestion(from: candidates)
    }
}

extension Toolkit {
    /// JSON to write, whose keys keep their order.
    public struct JSONValue: Sendable {
        /// A key with its value.
        public typealias Member = (key: String, value: JSONValue)

        private let json: JSON

        /// A string.
        public init(_ text: String) { json = JSON(text) }
        /// A truth value.
        public init(_ flag: Bool) { json = JSON(flag) }
        /// A whole number.
        public init(_ number: Int) { json = JSON(number) }
        /// A number.
        public init(_ number: Double) { json = JSON(number) }
        /// A list.
        public init(_ items: [JSONValue]) { json = JSON(items.map(\.json)) }

        /// An object of the members that are not nil, followed by `more`.
        public init(object members: KeyValuePairs<String, JSONValue?>, and more: [Member] = []) {
            let present = members.compactMap { key, value in value.map { (key: key, value: $0) } }
            json = JSON(.object((present + more).map { JSON.Member($0.key, $0.value.json) }))
        }

        /// As `--json` gives it.
        public init(_ result: GoldenResult) { json = JSON(.object(result.members)) }

        /// As `--json` gives it.
        public init(_ comparison: PictureComparison) {
            // Only a golden test knows which elements lie under the differences.
            var members = comparison.members.filter { $0.key != "elements" }
            if !comparison.changes.isEmpty {
                members.append(JSON.Member("changes", JSON(comparison.changes.map(\.json))))
            }
            json = JSON(.object(members))
        }

        private init(json: JSON) { self.json = json }

        /// Those of an object.
        public var members: [Member] { (json.members ?? []).map { ($0.key, JSONValue(json: $0.value)) } }

        /// Each line but the first starts with `indent`.
        public func text(indent: String = "") -> String { json.written(indent: indent) }
    }
}
