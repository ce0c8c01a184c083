import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport
import CardPressTypesetting

extension [FontReference] {
    /// As in CSS, the text's own font is the first that is known. If none is, it is the substitute for a common font
    /// among them, or else the standard font, which is a lack if `isNeeded`.
    ///
    /// A file that is missing or damaged is an error. An unknown name is a warning, and so is a style that the family
    /// lacks, which gives the closest that it has. A warning comes with the index of its entry in the list.
    func find(in assets: any LayoutAssets, isNeeded: Bool, warn: (Failure, _ item: Int) -> Void) throws
        -> (own: FontEntry, fallbacks: [FontEntry])
    {
        let found = try enumerated().map { item, reference in
            try reference.findIfKnown(in: assets) { warn($0, item) }
        }
        let known = found.compactMap { $0 }
        let chosen = known.first ?? lazy.compactMap { BundledFonts.substitute(for: $0.name) }.first
        let own = chosen ?? assets.fonts.standard

        if chosen == nil, isNeeded {
            let names = map(\.name.quoted).joined(separator: " and ")
            let cause = "unknown \(count == 1 ? "font" : "fonts") \(names)"
            warn(Failure(lack: .unknownFont, cause, hint: first?.hint(among: assets.fonts)), 0)
            return (own, [])
        }
        for item in indices where found[item] == nil {
            let consequence = item == 0 ? "\(own.names.family) is used" : "it is passed over"
            let cause = "unknown font \(self[item].name.quoted), so \(consequence)"
            warn(Failure(.unknownFont, cause, hint: self[item].hint(among: assets.fonts)), item)
        }
        return (own, [FontEntry](known.dropFirst()))
    }
}

extension FontReference {
    private static let supplyHint =
        "supply it with \(OptionName.fonts), or choose one from \(OptionName.availableFonts)"

    fileprivate var name: String {
        switch self {
        case .named(let name), .file(let name): name
        }
    }

    /// Nil for an unknown name, of which it does not warn.
    fileprivate func findIfKnown(in assets: any LayoutAssets, warn: (Failure) -> Void) throws -> FontEntry? {
        switch self {
        case .file(let path):
            return try assets.font(atPath: path)
        case .named(let name):
            guard let match = assets.fonts.match(for: name) else { return nil }
            if !match.isExact { warn(absentStyle(using: match.entry.names)) }
            return match.entry
        }
    }

    /// How to mend a name that is unknown.
    fileprivate func hint(among fonts: FontSet) -> String {
        let known = fonts.all.map(\.names.family) + BundledFonts.standIns.map(\.name)
        return name.nearest(in: known).map { "did you mean \($0.quoted)?" } ?? Self.supplyHint
    }

    private func absentStyle(using names: FontEntry.Names) -> Failure {
        Failure(
            .unknownFont, "there is no font \(name.quoted), so \(names.family) \(names.style) is used",
            hint: Self.supplyHint)
    }
}

extension FontOptions {
    init(of text: Element, fallbacks: [FontEntry]) throws {
        self.init()
        self.fallbacks = fallbacks
        weight = text.fontWeight
        features = try text.fontFeatures.map(FeatureSetting.init(parsing:)).map {
            Feature(tag: $0.tag, value: $0.value)
        }
        variations = text.fontVariations.sorted { $0.key < $1.key }.map { Variation(axis: $0.key, value: $0.value) }
    }
}

extension ShapedText {
    /// A font without one of these most likely needs none: its digits are all of one width and height already, or it
    /// has no pairs to kern or join.
    private static let featuresOftenNeedless: Set<String> = ["tnum", "lnum", "kern", "liga", "clig", "calt", "locl"]

    /// Warnings of the features and axes that no font of the text has.
    func optionWarnings(of source: ElementSource) -> [Diagnostic] {
        let features = absentFeatures.filter { !Self.featuresOftenNeedless.contains($0.lowercased()) }
        let axes = absentAxes
        var warnings: [Diagnostic] = []
        if !features.isEmpty {
            let failure = Failure(
                .unknownFont, "the font \(entry.names.family) has no feature \(Self.listing(features))",
                hint: "check the spelling, or use a font that has it")
            warnings.append(source.diagnostic(.warning, failure, key: TextStyle.keys.fontFeatures))
        }
        if !axes.isEmpty {
            let present = axisDescriptions.joined(separator: ", ")
            let failure = Failure(
                .unknownFont, "the font \(entry.names.family) has no axis \(Self.listing(axes))",
                hint: present.isEmpty ? "it is not a variable font, so use one that is" : "it has \(present)")
            warnings.append(source.diagnostic(.warning, failure, key: TextStyle.keys.fontVariations))
        }
        return warnings
    }

    private static func listing(_ tags: [String]) -> String {
        tags.map(\.quoted).joined(separator: " or ")
    }
}
