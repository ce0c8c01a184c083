import Foundation

private let testsFolder = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()

/// The folder of small images, fonts and workbooks. Its README says what each one holds.
package let samples: String = testsFolder.path + "/Samples"

/// The package's own folder.
package let project: String = testsFolder.deletingLastPathComponent().path

#if os(Linux)
    package let isLinux: Bool = true
#else
    package let isLinux: Bool = false
#endif

/// The folder of Ghostscript's colour profiles, with a slash at its end. It is Debian's, unless `make` names another.
package let colorProfiles: String =
    ProcessInfo.processInfo.environment["CARDPRESS_PROFILES"] ?? "/usr/share/color/icc/ghostscript/"

/// The bytes of a file in `samples`.
package func sample(_ name: String) throws -> [UInt8] {
    Array(try Data(contentsOf: URL(filePath: samples + "/" + name)))
}

/// What the error that `body` throws says of itself.
package func message(of body: () throws -> Any) -> String {
    do {
        return "no error: \(try body())"
    } catch {
        return "\(error)"
    }
}
