/// An option or a call that messages name, as in "supply it with `Renderer.Options.fonts`". The raw value is its name
/// in Swift. A program that has other names for them, as the command has flags, gives those in
/// `Renderer.Options.optionNames`.
@nonexhaustive public enum OptionName: String, Sendable, CaseIterable, CustomStringConvertible {
    case allowed = "Renderer.Options.allowed"
    case bleed = "Renderer.Options.bleed"
    case compression = "Renderer.Options.compression"
    case extendsBleed = "Renderer.Options.extendsBleed"
    case fonts = "Renderer.Options.fonts"

    case data = "Deck(paths:data:)"
    case only = "Deck.Options.only"
    case sides = "Deck.Options.sides"
    case sharesBack = "Deck.Options.sharesBack"
    case encoding = "Deck.Options.encoding"
    case noHeader = "Deck.Options.hasHeader = false"
    case front = "Deck.Options.front"
    case back = "Deck.Options.back"

    case paper = "PrintOptions.paper"
    case duplex = "PrintOptions.duplex"
    case folds = "PrintOptions.folds"
    case cardSize = "PrintOptions.cardSize"
    case cmykProfile = "PrintOptions.cmykProfile"
    case maxInk = "PrintOptions.maxInk"
    case putsBacksFirst = "PrintOptions.putsBacksFirst"

    case output = "to:"
    case prunes
    case goldens = "goldens:"
    case updates = "GoldenOptions.updates"
    case reportFolder = "GoldenOptions.reportFolder"
    case junitFile = "GoldenOptions.junitFile"
    case markdownFile = "GoldenOptions.markdownFile"

    case availableFonts = "Renderer.availableFonts()"
    case measure = "Renderer.run(deck, .measure)"

    /// As it stands in a message.
    public var description: String { "`\(rawValue)`" }

    /// With a value. Under another name the value follows after a space, as it follows a flag.
    package func set(to value: String) -> String { "\(self) set to \(value)" }

    /// The text with each option that it names under its name in `names`.
    package static func respell(_ text: String, as names: [OptionName: String]) -> String {
        guard !names.isEmpty, text.utf8.contains(UInt8(ascii: "`")) else { return text }
        return text.split(separator: "`").reduce(text) { text, word in
            guard let option = OptionName(rawValue: String(word)), let name = names[option] else { return text }
            return text.replacing(option.set(to: ""), with: name + " ").replacing(option.description, with: name)
        }
    }
}
