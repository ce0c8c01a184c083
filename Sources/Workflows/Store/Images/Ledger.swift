import CardPressSupport

/// The hidden file that lists a store's imported images, one name a line.
struct Ledger: Sendable {
    private static let fileName = ".cardpress-imported"

    private let path: String

    init(folder: String) {
        path = FilePath.join(folder, Self.fileName)
    }

    /// None if the file is missing or cannot be read.
    func names() -> [String] {
        let bytes = (try? Files.read(path)) ?? []
        return bytes.split(separator: .lineFeed).map { String(decoding: $0, as: UTF8.self) }
    }

    func add(_ added: [String]) throws {
        guard !added.isEmpty else { return }
        try write(names() + added)
    }

    func remove(_ removed: [String]) throws {
        guard !removed.isEmpty else { return }
        try write(names().filter { !removed.contains($0) })
    }

    private func write(_ names: [String]) throws {
        try OutputFile.write(names.map { $0 + "\n" }.joined(), to: path, durable: true)
    }
}
