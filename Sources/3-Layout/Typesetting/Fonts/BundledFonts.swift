internal import CFonts
import Support

/// The fonts that are compiled in, and the names they stand in for.
package enum BundledFonts {
    package static let all: [FontEntry] = (0..<cp_font_count()).map { index in
        let font = cp_font_at(index)
        let data = Blob(constant: font.bytes, count: font.count)
        let parts = String(cString: font.name).split(separator: "_")
        let spaced = parts.map { $0.reduce("") { $0 + ($1.isUppercase && !$0.isEmpty ? " " : "") + String($1) } }
        let names = FontEntry.Names(postScript: parts.joined(separator: "-"), family: spaced[0], style: spaced[1])
        return FontEntry(names, style: FontStyle(name: names.style.folded) ?? FontStyle(), source: .bundled, path: nil)
        {
            try Font(data, index: 0, name: names.postScript)
        }
    }

    /// The families tried, in order, for a character that the chosen font lacks.
    static let fallbacks: [[FontEntry]] = [
        "inter", "notoserif", "notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai",
        "notosanssymbols2",
        "notosanssymbols", "notosansmath", "notocoloremoji",
    ].map { family in all.filter { $0.foldedFamily == family } }

    /// Names of generic families and of the Cards app's fonts, each with the bundled face or family that serves it.
    package static let standIns: [(name: String, standIn: String)] = [
        ("GillSans-UltraBold", "Cabin Bold"), ("Verdana-Bold", "Inter Bold"), ("Avenir-Book", "Inter"),
        ("Avenir-Heavy", "Inter Bold"), ("Baskerville-Italic", "Noto Serif Italic"),
        ("Cochin-BoldItalic", "Noto Serif Bold Italic"),
        ("ChalkboardSE-Regular", "Comic Neue"), ("Chalkduster", "Comic Neue Bold"),
        ("MarkerFelt-Wide", "Comic Neue Bold"),
        ("Noteworthy-Bold", "Comic Neue Bold"), ("SnellRoundhand-Black", "Dancing Script Bold"),
        ("PartyLetPlain", "Dancing Script"), ("SavoyeLetPlain", "Dancing Script"), ("Copperplate", "Noto Serif"),
        ("Papyrus", "Noto Serif"), ("AmericanTypewriter", "Courier Prime"), ("San Fransisco", "Inter"),
        ("San Francisco", "Inter"), ("Gill Sans", "Cabin"), ("sans-serif", "Cabin"), ("serif", "Noto Serif"),
        ("monospace", "Courier Prime"),
    ]

    static func face(named name: String) -> FontEntry? {
        all.face(named: name)
            ?? standIns.lazy.compactMap { known -> FontEntry? in
                let prefix = known.name.folded
                return name.hasPrefix(prefix)
                    ? all.face(named: known.standIn.folded + name.dropFirst(prefix.count)) : nil
            }.first
    }
}
