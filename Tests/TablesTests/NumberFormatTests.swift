import Support
import Tables
import Testing

struct NumberFormatTests {
    @Test(
        arguments: [
            ("General", 0.30000000000000004, "0.3"),
            ("@", 3, "3"),
            ("", 1e20, "1e+20"),
            ("0.00", 1.005, "1.01"),
            ("0.00_ ", 1.5, "1.50"),
            (#"0.00_);[Red]\(0.00\)"#, -1.5, "-1.50"),
            ("[Blue]000", 1.5, "002"),
            ("0.0#", 2, "2.0"),
            ("0.##", 2, "2"),
            ("0.##", 2.126, "2.13"),
            ("#,##0.00", 1234567.5, "1,234,567.50"),
            ("0.0%", 1.5, "150.0%"),
            ("h:mm", 1.5, "12:00"),
            ("h:mm:ss AM/PM", 0.7500116, "18:00:01"),
            ("d/m/yy", 45351, "2024-02-29"),
            ("[$-409]mmmm d, yyyy", 25569, "1970-01-01"),
            ("yyyy-mm-dd hh:mm", 45351.9999999, "2024-03-01 00:00"),
            ("d/m/yy", 1, "1900-01-01"),
            ("d/m/yy", 59, "1900-02-28"),
            ("d/m/yy", 61, "1900-03-01"),
            ("d/m/yy", 2_958_465, "9999-12-31"),
        ] as [(String, Double, String)])
    func showsANumberAsASpreadsheetDoes(code: String, number: Double, text: String) {
        let shown = NumberFormat(code).show(number, startsIn1904: false)
        #expect(shown.text == text)
        #expect(shown.note == nil)
    }

    @Test func datesMayCountFrom1904() {
        #expect(NumberFormat("d/m/yy").show(0, startsIn1904: true).text == "1904-01-01")
    }

    @Test(
        arguments: [
            ("$0.00", 1.5), (#"0" kg""#, 1.5), (#"General" m""#, 1.5), ("0.00E+00", 1.5), ("# ?/?", 1.5),
            ("#,##0,", 1.5),
            ("mm:ss", 1.5), ("0.00", 1e15), ("d/m/yy", -1), ("d/m/yy", 2_958_466), ("0", .infinity), ("h:mm", .nan),
        ] as [(String, Double)])
    func aFormatThatCannotBeAppliedIsNoted(code: String, number: Double) {
        let shown = NumberFormat(code).show(number, startsIn1904: false)
        #expect(shown.text == number.plain)
        #expect(shown.note?.cause == "its number format \(code.quoted) is not applied")
    }
}
