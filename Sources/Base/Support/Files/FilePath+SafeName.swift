extension FilePath {
    private static let forbiddenBytes = Array(#"/\:*?"<>|"#.utf8)
    /// File systems allow 255 bytes; this leaves room for `-back` and an extension.
    private static let longestName = 200
    private static let windowsDevices: Set<String> = ["con", "prn", "aux", "nul"]
    /// Followed by a digit, these are devices too.
    private static let windowsPorts: Set<String> = ["com", "lpt"]

    /// A name that stays in its folder, is not hidden, and that Linux, macOS and Windows all accept.
    package static func safeName(_ name: String) -> String {
        var bytes = name.trimmed.utf8.map { $0.isASCIIControl || forbiddenBytes.contains($0) ? .hyphen : $0 }

        let leadingDots = bytes.prefix { $0 == .period }.indices
        bytes.replaceSubrange(leadingDots, with: repeatElement(.hyphen, count: leadingDots.count))

        if bytes.count > longestName, let end = bytes[...longestName].lastIndex(where: { !$0.isUTF8Continuation }) {
            bytes.removeSubrange(end...)
        }

        let safe = String(decoding: bytes, as: UTF8.self)
        return isWindowsDevice(safe) ? safe + "-" : safe
    }

    private static func isWindowsDevice(_ name: String) -> Bool {
        guard name.utf8.count <= "com1".utf8.count else { return false }
        let lower = name.lowercased()
        let isPort = windowsPorts.contains(String(lower.dropLast())) && lower.last?.isNumber == true
        return isPort || windowsDevices.contains(lower)
    }
}
