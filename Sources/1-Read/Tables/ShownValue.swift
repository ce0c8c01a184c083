import CardPressSupport

/// The text that a cell shows, and what else is known of it.
package struct ShownValue: Equatable, Sendable {
    /// What a card does with a cell.
    package enum Use: Sendable {
        case text
        case markup
        /// As a path, a key or a condition, in which no space at either end is meant.
        case name
        case number
        /// As a number to calculate with.
        case sum
    }

    package var text: String
    /// What to read where a number is needed, if not the text: `-5` for `($5)`.
    package var numeral: String?
    /// The number behind a format, which may have rounded it.
    var value: Double?
    /// Set if parts of the text are bold, raised or the like.
    var runs: RichText?
    /// Why the text may not be what was meant.
    package var note: Failure?

    /// Whether the text is all there is to know.
    var isPlain: Bool { numeral == nil && value == nil && runs == nil && note == nil }

    func reading(for use: Use) -> (text: String, doubt: Failure?) {
        let plain = runs?.plain ?? (text: text, doubt: nil)
        return switch use {
        case .text: (plain.text, note ?? plain.doubt)
        case .markup: (runs?.markup ?? text, note)
        case .name: (plain.text, note)
        case .number: (numeral ?? plain.text, note)
        case .sum: (value.map(NumberFormat.showPlainly) ?? numeral ?? plain.text, note)
        }
    }
}

extension ShownValue {
    /// As spreadsheets write them into a CSV file, in English and in the commonest other languages.
    private static let errorValues: Set<String> = [
        "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!",
        "#NV", "#BEZUG!", "#WERT!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#N/D", "#¡REF!", "#¡VALOR!",
        "#¡DIV/0!", "#¿NOMBRE?", "#VALOR!", "#NOME?", "#RIF!", "#VALORE!", "#N/B", "#VERW!", "#WAARDE!", "#NAAM?",
        "#DEEL/0!", "#GETAL!", "#NÚM!", "#¡NUM!", "#Н/Д", "#ССЫЛКА!", "#ЗНАЧ!", "#ДЕЛ/0!", "#ИМЯ?", "#ЧИСЛО!",
        "#N/D!", "#ADR!", "#ARG!", "#DZIEL/0!", "#NAZWA?", "#LICZBA!", "#SAKNAS!", "#REFERENS!", "#VÄRDEFEL!",
        "#DIVISION/0!", "#NAMN?", "#OGILTIGT!", "#I/T", "#REFERENCE!", "#VÆRDI!", "#VERDI!", "#NAVN?", "#PUUTTUU!",
        "#VIITTAUS!", "#ARVO!", "#JAKO/0!", "#NIMI?", "#LUKU!", "#YOK", "#BAŞV!", "#DEĞER!", "#SAYI/0!", "#AD?",
        "#SAYI!", "#NENÍ_K_DISPOZICI", "#ODKAZ!", "#HODNOTA!", "#DĚLENÍ_NULOU!", "#NÁZEV?", "#ČÍSLO!", "#HIÁNYZIK",
        "#HIV!", "#ÉRTÉK!", "#ZÉRÓOSZTÓ!", "#NÉV?", "#SZÁM!",
    ]

    static let picture = ShownValue(
        text: "",
        note: Failure(
            lack: .doubtfulData, "it holds a picture, and pictures in cells are not read",
            hint: "save the picture as a file, and put the file's name in the cell"))

    /// As a number it is an empty cell, so that a card that allows it can be drawn.
    init(error: String) {
        let note = Failure(lack: .doubtfulData, "it holds the error \(error)", hint: "mend its formula")
        self.init(text: error, numeral: "", note: note)
    }

    /// Nil unless a cell of a text file is a spreadsheet's error value.
    init?(exportedError text: String) {
        let isNamed = text.utf8.first == .hash && Self.errorValues.contains(text)
        // LibreOffice numbers the rest from Err:501 on.
        let isNumbered = text.utf8.count == "Err:501".utf8.count && text.utf8.starts(with: "Err:5".utf8)
        guard isNamed || isNumbered else { return nil }
        self.init(error: text)
    }
}
