import CardPress
import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressSupport

extension Renderer.Options {
    init(_ arguments: Arguments) throws {
        if arguments.has(.scale) { try arguments.forbid(.width, because: "cannot go with --scale") }

        self.init()
        optionNames = OptionName.flags
        language = arguments[.language]
        isStrict = arguments.has(.strict)
        allowed = try Self.allowedCodes(in: arguments)
        showsGuides = arguments.has(.guides)
        drawsPlaceholders = arguments.has(.placeholders)
        bleed = try arguments.value(of: .bleed, hint: "give a length such as 3mm", parse: Self.bleed)
        extendsBleed = arguments.has(.extendBleed)
        checksPrint = arguments.has(.print)
        let turn = try arguments.value(of: .rotate, hint: "use 90, 180 or 270") {
            Int($0).flatMap(PictureRotation.init)
        }
        rotation = turn ?? rotation
        size = try arguments.number(.width, in: PictureSize.widths).map(PictureSize.width) ?? size
        size =
            try arguments.value(of: .scale, hint: "give a number above 0", parse: Self.factor).map(PictureSize.scale)
            ?? size
        jobs = try arguments.number(.jobs, in: RenderOptions.jobCounts) ?? jobs
        compression = try arguments.choice(.compression, as: PNGCompression.self) ?? compression

        fonts = arguments.all(.fonts)
        usesSystemFonts = !arguments.has(.noSystemFonts)
        root = try arguments.value(of: .root, hint: "name a folder that exists") { path in
            FileStamp(path)?.isFolder == true ? path : nil
        }
    }

    private static func allowedCodes(in arguments: Arguments) throws -> Set<DiagnosticCode> {
        let hint = "use one of: " + DiagnosticCode.allowable.map(\.rawValue).joined(separator: ", ")
        let codes = try arguments.values(of: .allow, hint: hint) { word in
            DiagnosticCode.allowable.first { $0.rawValue == word.lowercased() }
        }
        // A preview shows what is wrong best by showing it.
        return Set(arguments.subcommand == .watch ? DiagnosticCode.allowable : codes)
    }

    private static func bleed(from text: String) -> Length? {
        guard let length = try? Length(parsing: text), length.value >= 0 else { return nil }
        return length
    }

    private static func factor(from text: String) -> Double? {
        guard let factor = Double(decimal: text), factor > 0 else { return nil }
        return factor
    }
}
