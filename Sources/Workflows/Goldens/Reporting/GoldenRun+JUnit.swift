import CardPressModel
import CardPressSupport

/// The JUnit file.
extension GoldenRun {
    /// The results in the XML that CI services read. A card that could not be drawn is an error there, not a failure.
    package static func junit(_ results: [Result], runWarnings: [Diagnostic] = []) -> String {
        let errorCount = results.count { $0.status == .error }
        let failureCount = results.count(where: \.isFailure) - errorCount
        let counts = #"tests="\#(results.count)" failures="\#(failureCount)" errors="\#(errorCount)""#

        var lines = [
            #"<?xml version="1.0" encoding="UTF-8"?>"#,
            "<testsuites \(counts)>",
            #"  <testsuite name="cardpress" \#(counts)>"#,
        ]
        lines += results.map { "    " + testCaseElement(for: $0) }
        if !runWarnings.isEmpty { lines.append("    " + element(telling: runWarnings)) }
        lines += ["  </testsuite>", "</testsuites>"]
        return lines.joined(separator: "\n") + "\n"
    }

    private static func testCaseElement(for result: Result) -> String {
        var content = result.isFailure ? failureElement(for: result) : ""
        if !result.warnings.isEmpty { content += element(telling: result.warnings) }
        return #"<testcase classname="cardpress" name="\#(xmlText(result.name))">\#(content)</testcase>"#
    }

    private static func failureElement(for result: Result) -> String {
        let tag = result.status == .error ? "error" : "failure"
        let message = xmlText(result.message)
        // The message has only the first few changes.
        let body = ([message] + result.changes.map { xmlText($0.summary) }).joined(separator: "\n")
        return #"<\#(tag) type="\#(result.status.rawValue)" message="\#(message)">\#(body)</\#(tag)>"#
    }

    /// JUnit has no warnings, but its readers show what a test printed.
    private static func element(telling warnings: [Diagnostic]) -> String {
        "<system-err>\(warnings.map { xmlText($0.description) }.joined(separator: "\n"))</system-err>"
    }

    /// XML cannot hold most control codes, U+FFFE or U+FFFF, even as references (XML 1.0, section 2.2).
    private static func xmlText(_ text: String) -> String {
        let scalars = text.printable.unicodeScalars.filter { !$0.endsPlane }
        return String(scalars).markupEscaped
    }
}

extension Unicode.Scalar {
    /// Whether it is one of the two noncharacters at the end of each plane, such as U+FFFE and U+FFFF.
    fileprivate var endsPlane: Bool { value & 0xFFFF >= 0xFFFE }
}
