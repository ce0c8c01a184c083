import CardPressModel
import CardPressPrinting
import CardPressRendering

extension Option {
    /// What follows a flag.
    enum Value {
        /// Any text, which the help calls by this name.
        case named(String)
        /// One of a few words.
        case oneOf([String])

        /// What stands for it in the help and in messages.
        var placeholder: String {
            switch self {
            case .named(let name): name
            case .oneOf(let words): words.joined(separator: "|")
            }
        }
    }

    /// Nil for a switch.
    var value: Value? {
        switch self {
        case .side: .oneOf(SideChoice.words)
        case .format: .oneOf(ImageFormat.words)
        case .compression: .oneOf(PNGCompression.words)
        case .duplex: .oneOf(PrintOptions.Duplex.words)
        case .rotate: .oneOf(PictureRotation.allCases.dropFirst().map { String($0.rawValue) })

        case .output: .named("OUT")
        case .data, .junit, .markdown: .named("FILE")
        case .fonts, .root, .golden, .report: .named("DIR")
        case .bleed, .margin, .gap: .named("LENGTH")
        case .paper, .cardSize: .named("SIZE")
        case .jobs, .quality, .threshold, .maxDiff: .named("N")
        case .front, .back: .named("FIELD")
        case .allow: .named("CODE")
        case .set: .named("NAME=VALUE")
        case .only: .named("PATTERN")
        case .scale: .named("X")
        case .width: .named("PX")
        case .language: .named("TAG")
        case .encoding: .named("NAME")
        case .separator: .named("CHAR")
        case .shard: .named("K/N")
        case .ignore: .named("X,Y,W,H")
        case .backOffset: .named("X,Y")
        case .cmyk: .named("PROFILE")
        case .baseURL: .named("URL")

        case .noSystemFonts, .noHeader, .strict, .placeholders, .quiet, .json: nil
        case .incremental, .guides, .gallery, .update, .ignoreAntialiasing, .tts: nil
        case .github, .git, .prune, .failUnused: nil
        case .extendBleed, .sharedBack, .print, .fold, .cutLines, .backsFirst: nil
        }
    }
}
