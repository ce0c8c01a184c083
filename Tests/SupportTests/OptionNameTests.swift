import CardPressSupport
import Testing

struct OptionNameTests {
    @Test(arguments: [
        ("use \(OptionName.fonts) or \(OptionName.fonts)", "use --fonts or --fonts"),
        ("add \(OptionName.bleed.set(to: "3mm"))", "add --bleed 3mm"),
        ("a lone ` before \(OptionName.fonts)", "a lone ` before --fonts"),
        ("\(OptionName.only) has no other name", "`Deck.Options.only` has no other name"),
        ("Renderer.Options.fonts in a card's text", "Renderer.Options.fonts in a card's text"),
    ])
    func aProgramGivesOptionsItsOwnNames(text: String, respelled: String) {
        #expect(OptionName.respell(text, as: [.fonts: "--fonts", .bleed: "--bleed"]) == respelled)
    }
}
