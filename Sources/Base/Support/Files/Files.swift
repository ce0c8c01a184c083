#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// Plain work on the disk, for the files that cardpress keeps itself: goldens, journals and stores.
/// What a card or a deck is made from comes in through `FileSource`.
package enum Files {
    /// The path `-` is standard input.
    package static func read(_ path: String) throws -> [UInt8] {
        try InputFile.with(path) { try $0.readAll() }
    }

    /// The names in a folder, in natural order.
    package static func list(_ folder: String, includingHidden: Bool = false) throws -> [String] {
        let names = try explainingFailure(to: "list \(folder)") {
            try FileManager.default.contentsOfDirectory(atPath: folder)
        }
        return names.filter { includingHidden || $0.utf8.first != .period }.sortedNaturally()
    }

    /// Makes the folders above it too. It is no failure if it exists.
    package static func makeFolder(_ path: String) throws {
        try explainingFailure(to: "make the folder \(path)") {
            try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        }
    }

    /// It is no failure if there is no such file. Unlike `FileManager`, this never deletes a folder.
    package static func remove(_ path: String) throws {
        guard unlink(path) == 0 || errno == ENOENT else { throw Failure(cannot: "delete \(path)") }
    }

    /// Whether anything has that name, even a link that leads nowhere.
    package static func isTaken(_ path: String) -> Bool {
        (try? FileManager.default.attributesOfItem(atPath: path)) != nil
    }

    private static func explainingFailure<Result>(to action: String, _ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch {
            let systemError = (error as? CocoaError)?.underlying as? POSIXError
            throw Failure(cannot: action, code: systemError?.code.rawValue ?? EINVAL)
        }
    }
}
