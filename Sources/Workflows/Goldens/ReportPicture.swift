import CardPressRendering
import CardPressSupport

/// A kind of picture that the report shows. Its raw value is the name of its folder, and its key in the page's data.
package enum ReportPicture: String, Sendable, CaseIterable {
    case expected
    case actual
    case difference

    /// Those of the files that both cardpress and browsers read.
    static let browserSuffixes: Set<String> = ["png", "jpg", "jpeg", "jfif", "webp", "avif"]

    /// Relative to the report's folder. `name` is the golden's path within its own. A difference is always a PNG file,
    /// and so is what a browser could not show.
    package func path(for name: String) -> String {
        let needsSuffix = self == .difference ? FilePath.suffix(of: name) != "png" : !Self.isForBrowsers(name)
        return "\(rawValue)/\(name)\(needsSuffix ? ".png" : "")"
    }

    package func folder(in reportFolder: String) -> String {
        FilePath.join(reportFolder, rawValue)
    }

    /// Writes those that a check has, if there is to be a report. A difference is shown even if it is within the
    /// tolerance.
    static func write(of check: GoldenCheck, named name: String, in reportFolder: String?) throws -> [ReportPicture] {
        guard let reportFolder, check.status != .error else { return [] }

        var files: [ReportPicture: [[UInt8]]] = [.actual: check.actual]
        if let comparison = check.comparison, comparison.differingPixels > 0 {
            files[.expected] = [try Files.read(check.path)]
            files[.difference] = try comparison.picture()
        }
        return try allCases.compactMap { picture in
            guard var file = files[picture] else { return nil }
            if !isForBrowsers(name) {
                guard let bitmap = try? Bitmap(file: file.flatMap { $0 }) else { return nil }
                file = try bitmap.pngPieces()
            }
            let path = FilePath.join(reportFolder, picture.path(for: name))
            try Files.makeFolder(FilePath.folder(of: path))
            try OutputFile.write(file, to: path)
            return picture
        }
    }

    private static func isForBrowsers(_ name: String) -> Bool {
        browserSuffixes.contains(FilePath.suffix(of: name))
    }
}
