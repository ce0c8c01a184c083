import CardPressSupport

extension String {
    /// What spreadsheets write for a ticked and an empty box in other languages. Only capitals count, since many of
    /// these are everyday words.
    private static let truthWords: Set<String> = [
        "WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR", "SANT", "SAND", "SANN", "TOSI", "PRAWDA", "PRAVDA",
        "IGAZ", "DOĞRU", "ADEVĂRAT", "CERT", "TÕENE", "ИСТИНА", "ІСТИНА", "ΑΛΗΘΕΣ",
    ]
    private static let falsehoodWords: Set<String> = [
        "FALSCH", "FAUX", "FALSO", "ONWAAR", "FALSKT", "FALSK", "USANN", "EPÄTOSI", "FAŁSZ", "NEPRAVDA", "HAMIS",
        "YANLIŞ", "FALS", "VÄÄR", "ЛОЖЬ", "ХИБНІСТЬ", "ΨΕΥΔΕΣ",
    ]

    /// Nil unless it is `true` or `false` in any letter case, or a spreadsheet's word for one of them.
    package var truthValue: Bool? {
        let word = trimmed
        if word.equalsIgnoringCase("true") || Self.truthWords.contains(word) { return true }
        return word.equalsIgnoringCase("false") || Self.falsehoodWords.contains(word) ? false : nil
    }
}
