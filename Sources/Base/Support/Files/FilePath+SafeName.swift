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
