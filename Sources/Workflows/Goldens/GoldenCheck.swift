import Rendering
import Support

/// One picture held against its golden. The command and the test helper both go through this.
package struct GoldenCheck: Sendable {
    /// How a picture fared. The raw values are those of `--json`, the report and the JUnit file.
    package enum Status: String, Sendable {
        case passed
        case changed
        case missing
        case unreadable
        /// It would have failed, and has been written as the golden.
        case updated
        /// The card could not be drawn.
        case error

        package var isFailure: Bool { self != .passed && self != .updated }
    }

    package private(set) var status: Status
    package private(set) var message: String
    /// Nil if no pixels were compared. After an update, it is the comparison with the golden that was replaced.
    package let comparison: Comparison?

    /// `actual` is a PNG file in pieces, and `layout` is what it shows, if it is a card's. With `updates`, it takes the
    /// place of a golden that it fails against. It throws only if that cannot be written.
    package init(
        actual: [[UInt8]],
        golden path: String,
        tolerance: Tolerance,
        layout: LaidOutFace?,
        updates: Bool
    ) throws {
        do {
            self = try Self.check(actual, against: path, tolerance: tolerance, layout: layout)
        } catch {
            self = GoldenCheck(.unreadable, Failure(error).cause)
        }
        if updates, status.isFailure { try update(path, to: actual) }
    }

    private init(_ status: Status, _ message: String, comparison: Comparison? = nil) {
        self.status = status
        self.message = message
        self.comparison = comparison
    }

    private static func check(
        _ actual: [[UInt8]],
        against path: String,
        tolerance: Tolerance,
        layout: LaidOutFace?
    ) throws -> GoldenCheck {
        guard FileStamp(path) != nil else { return GoldenCheck(.missing, "there is no golden at \(path)") }

        // Equal files have equal pixels, and comparing them is far quicker than decoding.
        let golden = try Files.read(path)
        if isSame(golden, as: actual) { return GoldenCheck(.passed, "matches") }

        let comparison = Comparison(
            expected: try Bitmap(file: golden, name: "the golden \(path)"),
            actual: try Bitmap(file: actual.flatMap { $0 }, name: "the picture"),
            tolerance: tolerance,
            layout: layout)
        return GoldenCheck(comparison.isMatch ? .passed : .changed, comparison.description, comparison: comparison)
    }

    private static func isSame(_ file: [UInt8], as pieces: [[UInt8]]) -> Bool {
        var rest = file[...]
        for piece in pieces {
            let isSamePiece = rest.prefix(piece.count).withUnsafeBytes { part in
                piece.withUnsafeBytes(part.hasSameBytes)
            }
            guard isSamePiece else { return false }
            rest = rest.dropFirst(piece.count)
        }
        return rest.isEmpty
    }

    private mutating func update(_ path: String, to actual: [[UInt8]]) throws {
        try Files.makeFolder(FilePath.folder(of: path))
        try OutputFile.write(actual, to: path)
        message = status == .missing ? "recorded" : "updated: \(message)"
        status = .updated
    }
}
