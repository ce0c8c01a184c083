/// Paths as text. Only `resolved` looks at the disk.
package enum FilePath {
    private static let slash = UInt8(ascii: "/")

    package static func isAbsolute(_ path: String) -> Bool { path.utf8.first == slash }

    package static func join(_ folder: String, _ path: String) -> String {
        if isAbsolute(path) || folder.isEmpty || folder == "." { return path }
        return folder.utf8.last == slash ? folder + path : folder + "/" + path
    }

    package static func folder(of path: String) -> String {
        guard let last = path.utf8.lastIndex(of: slash) else { return "." }
        return last == path.startIndex ? "/" : String(Substring(path.utf8[..<last]))
    }

    package static func name(of path: String) -> String {
        path.utf8.lastIndex(of: slash).map { String(Substring(path.utf8[$0...].dropFirst())) } ?? path
    }

    package static func stem(of path: String) -> String {
        let name = name(of: path)
        guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return name }
        return String(name[..<dot])
    }

    /// In lower case, without the dot.
    package static func suffix(of path: String) -> String {
        String(name(of: path).dropFirst(stem(of: path).count + 1)).lowercased()
    }

    /// The absolute path with links followed. The part that does not exist is kept as written.
    package static func resolved(_ path: String) -> String {
        var (known, rest) = (path.isEmpty ? "." : path, [String]())
        while true {
            if let real = realpath(known, nil) {
                defer { free(real) }
                return rest.reversed().reduce(String(cString: real)) { base, part in
                    part == ".." ? folder(of: base) : part == "." || part.isEmpty ? base : join(base, part)
                }
            }
            if known == "." || known == "/" { return path }
            rest.append(name(of: known))
            known = folder(of: known)
        }
    }

    /// A name that stays in its folder and that Linux, macOS and Windows all accept.
    package static func safeName(_ name: String) -> String {
        var bytes = name.trimmed.utf8.map { $0 < 32 || $0 == 127 || "/\\:*?\"<>|".utf8.contains($0) ? 45 : $0 }
        for index in bytes.indices {
            guard bytes[index] == 46 else { break }
            bytes[index] = 45
        }
        if bytes.count > 200 {
            var end = 200
            while bytes[end] & 0xC0 == 0x80 { end -= 1 }
            bytes.removeSubrange(end...)
        }
        let safe = String(decoding: bytes, as: UTF8.self)
        guard bytes.count <= 4 else { return safe }
        let lower = safe.lowercased()
        let isPort = ["com", "lpt"].contains(lower.dropLast()) && lower.last?.isNumber == true
        return isPort || ["con", "prn", "aux", "nul"].contains(lower) ? safe + "-" : safe
    }
}
