import CardPressModel
import CardPressPrinting
import CardPressRendering

/// The value of an option that takes one of a few words. The raw values are the words.
protocol Choice: RawRepresentable<String>, CaseIterable {
    /// `word` is in lower case.
    init?(word: String)
}

extension Choice {
    static var words: [String] { allCases.map(\.rawValue) }

    init?(word: String) {
        self.init(rawValue: word)
    }
}

extension PNGCompression: Choice {}

extension PrintOptions.Duplex: Choice {}

/// What `--side` takes.
enum SideChoice: String, Choice {
    case front
    case back
    case both

    var sides: [Side] {
        switch self {
        case .front: [.front]
        case .back: [.back]
        case .both: Side.allCases
        }
    }
}

/// What `--format` takes. A file's extension is read by the same words.
enum ImageFormat: String, Choice {
    case png
    case jpeg
    case webp

    init?(word: String) {
        self.init(rawValue: word == "jpg" ? "jpeg" : word)
    }
}
