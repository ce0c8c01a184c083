import Foundation

/// What a line of shell did.
package struct ShellRun: Sendable {
    /// -1 if a signal ended it.
    package let status: Int32
    /// Standard output.
    package let bytes: [UInt8]
    /// Standard error.
    package let errors: String

    package var output: String { String(decoding: bytes, as: UTF8.self) }
}

extension TemporaryFolder {
    /// Where the build put `cardpress`.
    private static let products =
        Bundle.main.bundleURL.pathExtension == "xctest"
        ? Bundle.main.bundleURL.deletingLastPathComponent() : Bundle.main.bundleURL

    /// CARDPRESS_BIN names the folder of another build to test, such as the download's.
    private static let commandFolder = ProcessInfo.processInfo.environment["CARDPRESS_BIN"] ?? products.path

    /// Runs a line of bash in the folder, with `cardpress` on the path. It is for testing the command, and for having
    /// another program judge a file.
    @discardableResult
    package func run(_ line: String) throws -> ShellRun {
        let script = "cd '\(path)'; PATH='\(Self.commandFolder)':$PATH; { \(line)\n} </dev/null >.stdout 2>.stderr"
        let status = try Self.statusOfBash(running: script)
        return ShellRun(status: status, bytes: try read(".stdout"), errors: try text(".stderr"))
    }

    /// `Process` is of no use here: the test runner's threads block signals, and its child would inherit that.
    private static func statusOfBash(running script: String) throws -> Int32 {
        let arguments = ["bash", "-c", script].map { (word: String) in strdup(word) }
        let environment = ProcessInfo.processInfo.environment.map { strdup("\($0)=\($1)") }
        defer {
            for text in arguments + environment {
                free(text)
            }
        }

        #if os(Linux)
            var attributes = posix_spawnattr_t()
        #else
            var attributes: posix_spawnattr_t?
        #endif
        var noSignals = sigset_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        posix_spawnattr_setsigmask(&attributes, &noSignals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))

        var child = pid_t()
        let code = posix_spawnp(&child, "bash", nil, &attributes, arguments + [nil], environment + [nil])
        guard code == 0 else { throw POSIXError(POSIXErrorCode(rawValue: code) ?? .EINVAL) }

        var status: Int32 = 0
        while waitpid(child, &status, 0) < 0, errno == EINTR {}
        let signal = status & 0x7F
        return signal == 0 ? status >> 8 : -1
    }
}
