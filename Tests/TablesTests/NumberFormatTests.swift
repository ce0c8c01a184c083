import CardPressSupport
import CardPressTables
import Testing

struct NumberFormatTests {
    private static let accounting = #"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#

    @Test(
        arguments: [
            ("General", 0.30000000000000004, "0.3"),
            ("@", 3, "3"),
            ("", 1e20, "1e+20"),
            ("0.00", 1.005, "1.01"),
            ("0.00_ ", 1.5, "1.50"),
            (#"0.00_);[Red]\(0.00\)"#, -1.5, "(1.50)"),
            ("[Blue]000", 1.5, "002"),
            ("0.0#", 2, "2.0"),
            ("0.##", 2, "2"),
            ("0.##", 2.126, "2.13"),
            ("#,##0.00", 1234567.5, "1,234,567.50"),
            ("0.0%", 1.5, "150.0%"),
            ("0;-0;;@", 0, ""),
            ("0;-0;;@", -3, "-3"),
            ("0;;", -3, ""),
            (#"+0;-0;"none""#, 0, "none"),
            (#"0;"a;b""#, -1, "a;b"),
            ("General;(General)", -1.5, "(1.5)"),
            ("0;@", -1, "-1"),
            ("0", -0.2, "0"),
            ("0.0%", -0.0004, "0.0%"),
            ("#,###", 0, ""),
            ("#.##", 0.5, ".5"),
            (".00", 12.5, "12.50"),
            ("0.", 3, "3."),
            ("0.00", 99.999, "100.00"),
            ("0", 1e20, "100000000000000000000"),
            ("0,000", 5, "0,005"),
            ("000-0000", 5_551_234, "555-1234"),
            ("$0.00", -1.5, "-$1.50"),
            (#"#,##0.00\ [$€-407]"#, 1234.5, "1,234.50 €"),
            (#"0" kg""#, 1.5, "2 kg"),
            (#"0"%""#, 5, "5%"),
            (#"General" m""#, 1.5, "1.5 m"),
            (accounting, 1234.5, "$1,234.50"),
            (accounting, -1234.5, "$(1,234.50)"),
            (accounting, 0, "$-"),
            (#"[>=1000000]0.0,,"M";[>=1000]0,"k";0"#, 1_250_000, "1.3M"),
            (#"[>=1000000]0.0,,"M";[>=1000]0,"k";0"#, 1500, "2k"),
            (#"[>=1000000]0.0,,"M";[>=1000]0,"k";0"#, -5, "-5"),
            (#"[Red][=1]0" card";0" cards""#, 1, "1 card"),
            (#"[Red][=1]0" card";0" cards""#, 0, "0 cards"),
            ("[<0](0);0", -2, "(2)"),
            ("0.00E+00", 99_999, "1.00E+05"),
            ("0.0e-0", -0.00123, "-1.2e-3"),
            ("##0.0E+0", 12_345, "12.3E+3"),
            ("##0.0E+0", 0.01, "10.0E-3"),
            ("# ?/?", 1.5, "1 1/2"),
            ("# ?/?", -0.333, "-1/3"),
            ("# ?/?", 1.99, "2"),
            ("# ??/??", 3.14159, "3 14/99"),
            ("?/10", 1.5, "15/10"),
            ("mm:ss", 90.0 / 86_400, "01:30"),
            ("mm:ss.0", 90.26 / 86_400, "01:30.3"),
            ("[h]:mm", 1.5, "36:00"),
            ("d/m/yy;;", 0, ""),
            ("h:mm", 1.5, "12:00"),
            ("h:mm", 0.375, "9:00"),
            ("h:mm:ss AM/PM", 0.7500116, "6:00:01 PM"),
            ("hh a/p", 0, "12 a"),
            ("m/d", 45720, "3/4"),
            (#"dd\.mm\.yy;@"#, 45351, "29.02.24"),
            ("[$-407]d.m.yyyy", 45351, "29.2.2024"),
            ("[$-409]mmmm d, yyyy", 25569, "January 1, 1970"),
            ("[$-en-GB]ddd d mmm", 45351, "Thu 29 Feb"),
            ("dddd", 45353, "Saturday"),
            ("mmmmm yyyy", 45351, "F 2024"),
            ("m/d h:m", 45351.5, "2/29 12:0"),
            ("[$-F800]dddd, mmmm dd, yyyy", 45351, "2024-02-29"),
            ("[$-x-systime]h:mm:ss AM/PM", 0.75, "18:00:00"),
            ("yyyy-mm-dd hh:mm", 45351.9999999, "2024-03-01 00:00"),
            ("d/m/yyyy", 1, "1/1/1900"),
            ("d/m/yyyy", 59, "28/2/1900"),
            ("d/m/yyyy", 61, "1/3/1900"),
            ("d/m/yyyy", 2_958_465, "31/12/9999"),
        ] as [(String, Double, String)])
    func showsANumberAsASpreadsheetDoes(code: String, number: Double, text: String) {
        let shown = NumberFormat(code).show(number, startsIn1904: false)
        #expect(shown.text == text)
        #expect(shown.note == nil)
    }

    @Test(arguments: [
        ("0.00", " a"), ("@", " a"), (accounting, " a"), (#""No."@"#, "No. a"), (#"0;0;0;@"!""#, " a!"), (";;;", ""),
        (";;", " a"), ("0;0;0;General", " a"),
    ])
    func textGoesThroughItsOwnSection(code: String, text: String) {
        #expect(NumberFormat(code).show(" a").text == text)
    }

    @Test(
        arguments: [
            ("General", -1.5, nil), ("000", 7, nil), ("0%", 0.5, nil), ("d/m/yy", 1, nil), ("0;-0;;@", 0, "0"),
            (accounting, -1234.567, "-1234.57"), (#"0" cards""#, 2, "2"), ("0%;(0%)", -0.5, "-50%"),
            ("0,", 1500, "1500"),
            ("# ?/?", 1.5, "1.5"),
        ] as [(String, Double, String?)])
    func aNumberIsKeptBesideItsText(code: String, number: Double, numeral: String?) {
        #expect(NumberFormat(code).show(number, startsIn1904: false).numeral == numeral)
    }

    @Test(arguments: ["[$-407]d. mmmm yyyy", "[$-de-DE]mmmm", "[$-411]ggge/m/d", "[$-60401]d/m/yyyy"])
    func aDateInAnotherLanguageOrCalendarIsISOAndNoted(code: String) {
        let shown = NumberFormat(code).show(45351, startsIn1904: false)
        #expect(shown.text == "2024-02-29")
        #expect(shown.note?.cause == "its number format \(code.quoted) is not applied")
    }

    @Test func datesMayCountFrom1904() {
        #expect(NumberFormat("yyyy-mm-dd").show(0, startsIn1904: true).text == "1904-01-01")
    }

    @Test(
        arguments: [
            ("[DBNum1]0", 1.5), ("[$-2000000]0", 1.5), ("0.0 s", 1.5), ("General kg", 1.5), ("0 pts", 1.5),
            ("# ?/?", 1e15),
            ("[>5]0;[<-5]0", 1.5), ("[>x]0", 1.5), (String(repeating: "0", count: 256), 1.5),
            ("d/m/yy", -1), ("d/m/yy", 2_958_466), ("0", .infinity), ("h:mm", .nan),
        ] as [(String, Double)])
    func aFormatThatCannotBeAppliedIsNoted(code: String, number: Double) {
        let shown = NumberFormat(code).show(number, startsIn1904: false)
        #expect(shown.text == number.plain)
        #expect(shown.note?.cause == "its number format \(code.quoted) is not applied")
    }
}
