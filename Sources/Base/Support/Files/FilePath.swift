#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// Paths as text, taken apart by `URL`. A relative path stays relative, so that messages show what the user typed.
package enum FilePath {
    /// Stands for standard input or output.
    package static let standardStream: String = "-"

    static let hintForForeignName = "a file's name must be UTF-8, so rename it, as `convmv` can"

    /// Whether it stands for a name that is not UTF-8, whose stray bytes have become U+FFFD.
    static func isForeign(_ path: String) -> Bool {
        path.unicodeScalars.contains("\u{FFFD}")
    }

    package static func isAbsolute(_ path: String) -> Bool {
        path.utf8.first == .slash
    }

    /// An absolute `path` is left as it is.
    package static func join(_ folder: String, _ path: String) -> String {
        if isAbsolute(path) || folder.isEmpty || folder == "." { return path }
        return folder.utf8.last == .slash ? folder + path : folder + "/" + path
    }

    /// `.` for a bare name.
    package static func folder(of path: String) -> String {
        let folder = components(of: path).dropLast().joined(separator: "/")
        if isAbsolute(path) { return "/" + folder }
        return folder.isEmpty ? "." : folder
    }

    package static func name(of path: String) -> String {
        url(of: path).lastPathComponent
    }

    /// The name without its extension.
    package static func stem(of path: String) -> String {
        url(of: path).deletingPathExtension().lastPathComponent
    }

    /// The extension, in lower case and without the dot. A path that ends in a slash is a folder's, and has none.
    package static func suffix(of path: String) -> String {
        path.utf8.last == .slash ? "" : url(of: path).pathExtension.lowercased()
    }

    /// The absolute path with links followed. The part that does not exist is kept as written.
    ///
    /// `URL` follows no links at all in a path that does not exist, and outputs are such paths.
    package static func resolved(_ path: String) -> String {
        if let real = realPath(path) { return real }
        let start = isAbsolute(path) ? "/" : realPath(".") ?? "."
        return components(of: path).reduce(start) { parent, component in
            let next = join(parent, component)
            if let real = realPath(next) { return real }
            switch component {
            case ".": return parent
            case "..": return folder(of: parent)
            default: return next
            }
        }
    }

    /// A path by which to see what a folder will hold once it is made. `new/..` leads nowhere until `new` is there.
    package static func onceMade(_ folder: String) -> String {
        components(of: folder).contains("..") && realPath(folder) == nil ? resolved(folder) : folder
    }

    /// Whether a path leads to `folder` or to something below it. The folder's own links must be resolved already.
    package static func isInside(_ folder: String, path: String) -> Bool {
        folder == "/" || (resolved(path) + "/").utf8.starts(with: (folder + "/").utf8)
    }

    /// A file name as a relative URL, for a page to refer to.
    package static func link(to name: String) -> String {
        URL(filePath: name, directoryHint: .notDirectory).relativeString
    }

    /// The `file:` URL of a folder, ending in a slash.
    package static func link(toFolder folder: String) -> String {
        URL(filePath: resolved(folder), directoryHint: .isDirectory).absoluteString
    }

    /// Set below the root, a relative path is neither tied to the working folder nor searched for a leading `~`.
    private static func url(of path: String) -> URL {
        URL(filePath: isAbsolute(path) ? path : "/" + path, directoryHint: .notDirectory)
    }

    static func components(of path: String) -> [String] {
        path.utf8.split(separator: .slash).map { String(Substring($0)) }
    }

    private static func realPath(_ path: String) -> String? {
        guard let real = realpath(path, nil) else { return nil }
        defer { free(real) }
        return String(cString: real)
    }
}

extension FilePath {
    private static let forbiddenCharacters = Set(#"/\:*?"<>|"#.unicodeScalars)
    /// File systems allow 255 bytes; this leaves room for `-back` and an extension.
    private static let longestName = 200
    private static let windowsDevices: Set<String> = ["con", "prn", "aux", "nul", "conin$", "conout$"]
    /// Followed by a digit, these are devices too.
    private static let windowsPorts: Set<String> = ["com", "lpt"]

    /// A name that stays in its folder, is not hidden, and that Linux, macOS and Windows all accept.
    package static func safeName(_ name: String) -> String {
        let allowed = name.trimmed.unicodeScalars.map { scalar in
            scalar.isControlCode || forbiddenCharacters.contains(scalar) ? "-" : scalar
        }
        var bytes = allowed.flatMap(\.utf8)

        let leadingDots = bytes.prefix { $0 == .period }.indices
        bytes.replaceSubrange(leadingDots, with: repeatElement(.hyphen, count: leadingDots.count))

        if bytes.count > longestName, let end = bytes[...longestName].lastIndex(where: { !$0.isUTF8Continuation }) {
            bytes.removeSubrange(end...)
        }

        // Windows takes a name for a device's whatever follows its first dot.
        let firstPart = bytes.prefix { $0 != .period }
        if isWindowsDevice(String(decoding: firstPart, as: UTF8.self)) { bytes.insert(.hyphen, at: firstPart.count) }
        return String(decoding: bytes, as: UTF8.self)
    }

    private static func isWindowsDevice(_ name: String) -> Bool {
        let lower = name.trimmed.lowercased()
        let isPort = lower.last?.isNumber == true && windowsPorts.contains(String(lower.dropLast()))
        return isPort || windowsDevices.contains(lower)
    }
}
