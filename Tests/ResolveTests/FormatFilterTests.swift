import Testing

struct FormatFilterTests {
    private func opened(_ cell: String, as code: String) throws -> Opened {
        try Opened(
            template: #""elements": [{"text": "={{v | format: code}}"}]"#,
            data: "- v: '\(cell)'\n  code: '\(code)'", dataName: "d.yaml")
    }

    @Test(arguments: [
        ("1234567.8", "#,##0", "1,234,568"),
        ("2500000", #"0.0,,"M""#, "2.5M"),
        ("0.256", "0%", "26%"),
        ("2025-03-03", "d mmm yyyy", "3 Mar 2025"),
        ("2025-03-03T23:05:00+09:00", "dddd hh:mm", "Monday 23:05"),
        ("", "0.0", ""),
    ])
    func aValueIsShownInItsCode(cell: String, code: String, shown: String) throws {
        #expect(try opened(cell, as: code).words == [["=" + shown]])
    }

    @Test(arguments: [
        ("many", "0", "needs a number"), ("2025-02-30", "d mmm", "needs a date"), ("1850-02-01", "d", "before 1900"),
    ])
    func anyOtherValueIsAnError(cell: String, code: String, cause: String) throws {
        #expect(try opened(cell, as: code).messages.map { $0.contains(cause) } == [true])
    }
}
