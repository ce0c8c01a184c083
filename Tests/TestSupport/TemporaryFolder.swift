import Foundation

/// A folder that is deleted with all it holds when the test is done with it.
package final class TemporaryFolder: Sendable {
    package let path: String = FileManager.default.temporaryDirectory.path + "/cardpress-test-" + UUID().uuidString

    /// `files` are texts by their paths in the folder.
    package init(_ files: [String: String] = [:]) throws {
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        for (name, text) in files {
            try write(name, text.utf8)
        }
    }

    deinit {
        try? FileManager.default.removeItem(atPath: path)
    }

    /// The whole path of a file in the folder.
    package subscript(name: String) -> String { path + "/" + name }

    package func write(_ name: String, _ bytes: some Sequence<UInt8>) throws {
        let url = URL(filePath: self[name])
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: url)
    }

    package func link(_ name: String, to target: String) throws {
        try FileManager.default.createSymbolicLink(atPath: self[name], withDestinationPath: target)
    }

    package func remove(_ name: String) throws {
        try FileManager.default.removeItem(atPath: self[name])
    }

    package func read(_ name: String) throws -> [UInt8] {
        Array(try Data(contentsOf: URL(filePath: self[name])))
    }

    package func text(_ name: String) throws -> String {
        String(decoding: try read(name), as: UTF8.self)
    }

    /// The names that are not hidden, sorted. A folder that does not exist has none.
    package func list(_ folder: String = ".") -> [String] {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: self[folder])) ?? []
        return names.filter { !$0.hasPrefix(".") }.sorted()
    }
}
