import Resolve
import Support
import Typesetting

extension FontReference {
    /// A file that is missing or damaged is an error. An unknown name is a warning, and gives the standard font.
    func find(in assets: any LayoutAssets, warn: (Failure) -> Void) throws -> FontEntry {
        switch self {
        case .file(let path):
            return try assets.font(atPath: path)
        case .named(let name):
            if let found = assets.fonts.face(named: name) { return found }
            warn(Self.unknownFont(name, in: assets.fonts))
            return assets.fonts.standard
        }
    }

    private static func unknownFont(_ name: String, in fonts: FontSet) -> Failure {
        let cause = "unknown font \(name.quoted), so \(fonts.standard.names.family) is used"
        let known = fonts.all.map(\.names.family) + BundledFonts.standIns.map(\.name)
        guard let likely = name.nearest(in: known) else {
            return Failure(cause, hint: "supply it with --fonts, or choose one from `cardpress fonts`")
        }
        return Failure(cause, hint: "did you mean \(likely.quoted)?")
    }
}
