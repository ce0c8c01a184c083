import Rendering
import Support

/// One picture held against its golden. The command and the test helper both go through this.
package struct GoldenCheck: Sendable {
    package enum Status: String, Sendable {
        case passed, changed, missing, unreadable, updated
        /// The card could not be drawn.
        case error
    }

    package var status: Status
    package var message: String
    package var comparison: Comparison?

    package var isFailure: Bool { status != .passed && status != .updated }

    /// `actual` is a PNG file in pieces.
    package init(actual: [[UInt8]], golden path: String, tolerance: Tolerance, layout: LaidOutFace?, updates: Bool)
        throws
    {
        (status, message) = (.passed, "matches")
        if FileStamp(path) == nil {
            (status, message) = (.missing, "there is no golden at \(path)")
        } else {
            do {
                // Equal files have equal pixels, and comparing them is far quicker than decoding.
                let golden = try Files.read(path)
                if Self.isSame(golden, as: actual) { return }
                let expected = try Bitmap(file: golden, name: "the golden \(path)")
                let found = Comparison(
                    expected: expected, actual: try Bitmap(file: actual.flatMap { $0 }, name: "the picture"),
                    tolerance: tolerance, layout: layout)
                (status, message, comparison) = (found.isMatch ? .passed : .changed, found.description, found)
            } catch { (status, message) = (.unreadable, Failure(error).cause) }
        }
        guard updates, isFailure else { return }
        try Files.makeFolder(FilePath.folder(of: path))
        try OutputFile.write(actual, to: path)
        (status, message) = (.updated, status == .missing ? "recorded" : "updated: \(message)")
    }

    private static func isSame(_ file: [UInt8], as pieces: [[UInt8]]) -> Bool {
        guard file.count == pieces.reduce(0, { $0 + $1.count }) else { return false }
        return file.withUnsafeBytes { file in
            var next = file.baseAddress
            return pieces.allSatisfy { piece in
                defer { next = next?.advanced(by: piece.count) }
                return next.map { memcmp($0, piece, piece.count) } == 0
            }
        }
    }
}
