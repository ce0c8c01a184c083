import CardPress
import Goldens
import Rendering
import Support

/// One golden file. Its methods return the failure's message, or nil for a match.
package struct Golden {
    package var isRecording: Bool = !["0", "false"].contains(Environment.value(of: "CARDPRESS_RECORD") ?? "0")
    private let stem: String
    private let tolerance: Tolerance

    private static let standardRenderer = Result {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        return try Renderer(options: options)
    }

    package init(named name: String, beside file: String, tolerance: Tolerance) {
        stem = FilePath.join(
            FilePath.folder(of: file),
            "Goldens/" + FilePath.safeName(name.hasSuffix(".png") ? String(name.dropLast(4)) : name))
        self.tolerance = tolerance
    }

    package func failure(of card: Card, renderer given: Renderer?) -> String? {
        do {
            let renderer = try given ?? Self.standardRenderer.get()
            return try renderer.engine.draw(card, options: renderer.options) {
                try failure(renderer.engine.file(of: $0.drawing, as: .png, options: renderer.options), layout: $0)
            }
        } catch { return "\(error)" }
    }

    package func failure(ofPNG png: [UInt8]) -> String? {
        do {
            _ = try Bitmap(file: png, name: "the picture")
            return try failure([png], layout: nil)
        } catch { return Failure(error).cause }
    }

    private func failure(_ actual: [[UInt8]], layout: LaidOutFace?) throws -> String? {
        let (folder, actualPath, differencePath) = (FilePath.folder(of: stem), stem + ".actual.png", stem + ".diff.png")
        let check = try GoldenCheck(
            actual: actual, golden: stem + ".png", tolerance: tolerance, layout: layout, updates: isRecording)
        for path in [actualPath, differencePath] where FileStamp(path) != nil { try Files.remove(path) }
        if check.status == .updated { try GoldenVersions.record(in: folder) }
        guard check.isFailure else { return nil }
        var lines = ["\(FilePath.name(of: stem)).png: \(check.message)"]
        for (label, path, pieces) in [
            ("actual", actualPath, actual), ("difference", differencePath, try check.comparison?.picture()),
        ] {
            do {
                guard let pieces else { continue }
                try Files.makeFolder(folder)
                try OutputFile.write(pieces, to: path)
                lines.append("\(label): \(path)")
            } catch { lines.append(Failure(error).cause) }
        }
        lines += (layout?.systemFonts ?? []).map { "it uses the system font \($0), so its golden may not travel" }
        lines += GoldenVersions.changes(in: folder).map { "changed since it was recorded: \($0)" }
        return (lines + ["run with CARDPRESS_RECORD=1 to accept the actual picture"]).joined(separator: "\n")
    }
}
