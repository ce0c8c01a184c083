import CardPress
import CardPressGoldens
import CardPressModel
import CardPressRendering
import CardPressSupport

/// One golden file of a test. Its methods return the failure's message, or nil for a match.
package struct Golden {
    private static let folderName = "Goldens"
    private static let suffix = ".png"
    private static let recordingVariable = "CARDPRESS_RECORD"

    /// It uses no system fonts, so that goldens travel. All tests share it, and so its caches.
    private static let standardRenderer = Result {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        return try Renderer(options: options)
    }

    /// The golden's name, by the path of each file that a test of this process has used for it.
    private static let owners = Locked<[String: String]>([:])
    /// The goldens that a recording test has written or found to match. Only one test records at a time.
    private static let recorded = Locked<Set<String>>([])

    /// Whether a missing or changed golden is written, in place of failing.
    package var isRecording: Bool = Self.isRecordingAsked
    /// As the test gives it, without the extension.
    private let name: String
    /// The golden's path without its extension.
    private let stem: String
    private let tolerance: Tolerance

    /// `file` is the test's own. `name` may have the extension or not.
    package init(named name: String, beside file: String, tolerance: Tolerance) {
        self.name = name.hasSuffix(Self.suffix) ? String(name.dropLast(Self.suffix.count)) : name
        stem = FilePath.join(FilePath.folder(of: file), Self.folderName + "/" + FilePath.safeName(self.name))
        self.tolerance = tolerance
    }

    /// `allowed` adds to what the renderer allows. `warn` hears of each warning of the card.
    package func failure(
        of card: Card, renderer given: Renderer?, allowed: Set<DiagnosticCode> = [],
        warn: (Diagnostic) -> Void = { _ in }
    ) -> String? {
        do {
            let renderer = try given ?? Self.standardRenderer.get()
            var options = try renderer.options(forCallAt: nil)
            options.allowed.formUnion(allowed)
            try options.validate()

            let drawn = try renderer.engine.draw(card, options: options) { layout in
                try failure(of: renderer.engine.file(of: layout.drawing, as: .png, options: options), layout: layout)
            }
            drawn.warnings.forEach(warn)
            return drawn.output
        } catch {
            return "\(CardError(Diagnostic.all(in: error)))"
        }
    }

    package func failure(ofPNG png: [UInt8]) -> String? {
        do {
            // What is no picture must not be recorded as a golden.
            _ = try Bitmap(file: png, name: "the picture")
            return try failure(of: [png], layout: nil)
        } catch {
            return Diagnostic(error).description
        }
    }

    private static var isRecordingAsked: Bool {
        guard let value = Environment.value(of: recordingVariable) else { return false }
        return value != "0" && value != "false"
    }

    private var folder: String { FilePath.folder(of: stem) }
    private var path: String { stem + Self.suffix }
    private var actualPath: String { stem + ".actual" + Self.suffix }
    private var differencePath: String { stem + ".diff" + Self.suffix }

    /// `actual` is a PNG file in pieces.
    private func failure(of actual: [[UInt8]], layout: LaidOutFace?) throws -> String? {
        try claimFiles()
        let check = isRecording ? try record(actual, layout: layout) : check(actual, layout: layout)
        try removePicturesOfEarlierFailure()
        if check.status == .updated { try GoldenVersions.record(in: folder) }
        guard check.status.isFailure else { return nil }

        var lines = ["\(FilePath.name(of: stem))\(Self.suffix): \(check.message)"]
        lines.append(save(check.actual, to: actualPath, label: "actual"))
        if let difference = try check.comparison?.picture() {
            lines.append(save(difference, to: differencePath, label: "difference"))
        }

        let systemFonts = layout?.systemFonts ?? []
        lines += systemFonts.map { "it uses the system font \($0), so its golden may not travel" }
        lines += GoldenVersions.changes(in: folder).map { "changed since it was recorded: \($0)" }
        lines.append("run with \(Self.recordingVariable)=1 to accept the actual picture")
        return lines.joined(separator: "\n")
    }

    private func check(_ actual: [[UInt8]], layout: LaidOutFace?) -> GoldenCheck {
        GoldenCheck(actual: actual, golden: path, tolerance: tolerance, layout: layout, isForUpdate: isRecording)
    }

    /// Two tests that share a file would each record over the other, and fail only in the next run.
    private func claimFiles() throws {
        let paths = [path, actualPath, differencePath]
        try Self.owners.withLock { owners in
            for path in paths {
                guard let owner = owners[path], owner != name else { continue }
                throw Failure(
                    .nameConflict, "the goldens \(owner.quoted) and \(name.quoted) would share the file \(path)",
                    hint: "rename one of them")
            }
            for path in paths {
                owners[path] = name
            }
        }
    }

    private func record(_ actual: [[UInt8]], layout: LaidOutFace?) throws -> GoldenCheck {
        try Self.recorded.withLock { recorded in
            var checks = [check(actual, layout: layout)]
            if recorded.contains(path), checks[0].status.isFailure {
                throw Failure(
                    .nameConflict, "two different pictures are recorded as the golden \(name.quoted)",
                    hint: "give each its own name")
            }
            try GoldenCheck.update(&checks)
            recorded.insert(path)
            return checks[0]
        }
    }

    private func removePicturesOfEarlierFailure() throws {
        for path in [actualPath, differencePath] where FileStamp(path) != nil {
            try Files.remove(path)
        }
    }

    /// Returns a line that says where the picture is, or why it is not, so that a full disk hides no failure.
    private func save(_ picture: [[UInt8]], to path: String, label: String) -> String {
        do {
            try OutputFile(path, holding: picture, makingFolder: true).commit()
            return "\(label): \(path)"
        } catch {
            return Failure(error).cause
        }
    }
}
