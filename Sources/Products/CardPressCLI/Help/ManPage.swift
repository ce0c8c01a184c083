import CardPressRendering

/// The page cardpress(1), in the macros of man(7).
enum ManPage {
    static var text: String {
        let sections = [heading, description, commands, cardOptions, examples]
        return sections.joined().map { $0 + "\n" }.joined()
    }

    private static var heading: [String] {
        [
            #".TH CARDPRESS 1 "" "cardpress \#(Release.version)""#,
            ".SH NAME",
            escaped("cardpress - \(Help.purpose)"),
        ]
    }

    private static var description: [String] {
        let paragraphs = Help.notes.map(escaped)
        return [".SH DESCRIPTION", paragraphs.joined(separator: "\n.PP\n")]
    }

    private static var commands: [String] {
        [".SH COMMANDS"] + Subcommand.allCases.flatMap(subsection)
    }

    private static var cardOptions: [String] {
        [".SH CARD OPTIONS"] + Option.cardOptions.flatMap(entry)
    }

    private static var examples: [String] {
        let lines = Subcommand.allCases.flatMap(\.usage.examples).map { "cardpress \(escaped($0))" }
        return [".SH EXAMPLES", ".nf"] + lines + [".fi"]
    }

    /// The card options are left out where a command takes them all, since they have a section of their own.
    private static func subsection(for subcommand: Subcommand) -> [String] {
        let usage = subcommand.usage
        var summary = usage.summary
        var options = usage.options
        if Option.cardOptions.allSatisfy(options.contains) {
            summary += "; it takes the card options too"
            options.removeAll(where: Option.cardOptions.contains)
        }
        return [".SS cardpress \(subcommand.name) \(escaped(usage.synopsis))", summary] + options.flatMap(entry)
    }

    private static func entry(for option: Option) -> [String] {
        [".TP", bold(escaped(option.synopsis)), escaped(option.help)]
    }

    private static func bold(_ text: String) -> String {
        #"\fB\#(text)\fR"#
    }

    /// A bare dash would be set as a hyphen, which cannot be pasted into a shell.
    private static func escaped(_ text: String) -> String {
        text.replacing("-", with: #"\-"#)
    }
}
