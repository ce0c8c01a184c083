import CardPressBatch
import CardPressDrawing
import CardPressModel
import CardPressRendering
import CardPressSupport

/// What `cardpress sheet` can make of a whole deck.
@nonexhaustive public enum SheetKind: Sendable {
    /// A PDF to print and cut.
    case pdf(PrintOptions = PrintOptions())
    /// One picture of every card with its name. It is a PNG file, unless its name ends as a JPEG's or a WebP's does.
    case contact
    /// A folder with the files of a Tabletop Simulator deck, whose names start with `name`. `baseURL` is where the
    /// pictures will be hosted.
    case tabletop(name: String, baseURL: String? = nil)
}

extension SheetKind {
    /// What is written if the sheet goes to `path`.
    package func output(at path: String) -> Output {
        var destination = Destination.file(path)
        if case .tabletop(let name, _) = self {
            destination = .files(
                in: path, prefixes: ["-faces-", "-backs-", ".tts.json"].map { FilePath.safeName(name) + $0 })
        }
        var profiles: [String] = []
        if case .pdf(let options) = self, let profile = options.cmykProfile { profiles = [profile] }
        return Output("the sheet", at: destination, flag: "-o", reading: profiles)
    }

    /// Those of the sides that it can take.
    package func sides(among wanted: [Side]) -> [Side] {
        switch self {
        case .pdf(let options) where options.pairsSides: Side.allCases
        case .pdf(let options) where options.isOneSided && wanted.count > 1: [.front]
        case .tabletop: Side.allCases
        case .pdf, .contact: wanted
        }
    }

    /// Makes the folder that it goes in, and an empty sheet. A PDF goes to `file` if there is one.
    package func start(
        at path: String,
        file: (any ByteSink)? = nil,
        plan: Plan,
        engine: RenderEngine,
        options: inout RenderOptions
    ) throws -> any Sheet {
        switch self {
        case .pdf(let printing):
            let measures = try PrintSheet.Options(printing)
            options.surface = .paper
            if file == nil { try Files.makeFolder(FilePath.folder(of: path)) }
            return try PrintSheet(path: path, file: file, options: measures, plan: plan, engine: engine)
        case .contact:
            try Files.makeFolder(FilePath.folder(of: path))
            return try ContactSheet(path: path, plan: plan, engine: engine, options: options)
        case .tabletop(let name, let baseURL):
            options.surface = .paper
            return try TabletopSheet(
                folder: path, name: FilePath.safeName(name), baseURL: baseURL, plan: plan, engine: engine,
                options: options)
        }
    }
}
