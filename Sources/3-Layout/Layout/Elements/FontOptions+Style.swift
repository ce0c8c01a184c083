import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTypesetting

extension FontOptions {
    /// A card made in code may hold any number and any tag at all, so they are checked here again.
    init(of style: TextStyle, fallbacks: [FontEntry]) throws {
        self.init()
        self.fallbacks = fallbacks
        weight = style.fontWeight.map { Int(Double($0).clamped(to: TextStyle.fontWeights)) }

        for text in style.fontFeatures ?? [] {
            let setting = try FeatureSetting(parsing: text)
            features.append(Feature(tag: setting.tag, value: setting.value))
        }

        for (axis, value) in style.fontVariations?.sorted(by: { $0.key < $1.key }) ?? [] {
            try axis.checkAxisTag()
            variations.append(Variation(axis: axis, value: value))
        }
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
            warnings.append(source.diagnostic(.warning, failure, key: .fontFeatures))
        }
        if !axes.isEmpty {
            let present = axisDescriptions.joined(separator: ", ")
            let failure = Failure(
                .unknownFont, "the font \(entry.names.family) has no axis \(Self.listing(axes))",
                hint: present.isEmpty ? "it is not a variable font, so use one that is" : "it has \(present)")
            warnings.append(source.diagnostic(.warning, failure, key: .fontVariations))
        }
        return warnings
    }

    private static func listing(_ tags: [String]) -> String {
        tags.map(\.quoted).joined(separator: " or ")
    }
}
