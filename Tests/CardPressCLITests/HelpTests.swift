import CardPressTestSupport
import Testing

struct HelpTests {
    @Test(arguments: ["render --help", "render -h", "help render"])
    func aCommandsHelpListsItsOptions(words: String) throws {
        let run = try TemporaryFolder().run("cardpress " + words)
        #expect(run.status == 0)
        #expect(run.output.contains("incremental"))
    }

    @Test(arguments: ["--help", "help", "help nothing"])
    func theOverviewListsTheCommands(words: String) throws {
        #expect(try TemporaryFolder().run("cardpress " + words).output.contains("init collage|game|"))
    }

    @Test func theVersionIsOneLine() throws {
        let output = try TemporaryFolder().run("cardpress --version").output
        #expect(output.wholeMatch(of: /cardpress \d+\.\d+\.\d+\n/) != nil)
    }

    @Test(arguments: [
        ("sheet --dup", "--duplex"),
        ("sheet --duplex ''", "long short"),
        ("init f", "flashcards"),
        ("wa", "watch"),
    ])
    func bashCompletesTheLastWord(words: String, offered: String) throws {
        let run = try TemporaryFolder().run(
            """
            eval "$(cardpress help bash)"
            COMP_WORDS=(cardpress \(words)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _cardpress; echo "${COMPREPLY[@]}"
            """)
        #expect(run.output == offered + "\n")
    }
}

/// The manual's tables, the man page and the completions, held against what the declarations put into the help.
struct ManualTests {
    private static let commands = ["render", "check", "test", "diff", "sheet", "watch", "init", "fonts"]

    /// The flags in the first cells of a page's tables.
    private func tabledFlags(in page: String) throws -> Set<Substring> {
        let cells = try TemporaryFolder().run("grep '^| ' '\(project)/docs/\(page)' | sed 's/ | .*//'").output
        return Set(cells.matches(of: /`(--[a-z-]+)/).map(\.1))
    }

    private func declaredFlags(of commands: [String] = commands) throws -> Set<Substring> {
        let help = try TemporaryFolder().run(commands.map { "cardpress help \($0);" }.joined()).output
        return Set(help.matches(of: /\n  (?:-\w, )?(--[a-z-]+)/).map(\.1))
    }

    @Test func theManPageIsSoundAndHasEveryCommandAndFlag() throws {
        let run = try TemporaryFolder().run("cardpress help man | groff -man -ww -Tascii -P-cbou -rLL=400n")
        #expect(run.errors == "")
        #expect(Set(run.output.matches(of: /\n {7}(?:-\w, )?(--[a-z-]+)/).map(\.1)).isSuperset(of: try declaredFlags()))
        #expect(Self.commands.filter { !run.output.contains("\n   cardpress \($0)") } == [])
    }

    /// Each script runs in its own shell. That of zsh needs a terminal, so `_arguments` prints what it is given instead.
    @Test(arguments: [
        #"eval "$(cardpress help bash)"; COMP_WORDS=(cardpress COMMAND --); COMP_CWORD=2; _cardpress; printf '%s\n' "${COMPREPLY[@]}""#,
        #"fish --no-config -c 'cardpress help fish | source; complete -C "cardpress COMMAND --"'"#,
        #"zsh -fc '_arguments() { print -l -- "${@#\*}" }; complete() { eval "$(cardpress help zsh)" }; words=(cardpress COMMAND --); CURRENT=3; complete'"#,
    ])
    func eachShellOffersJustTheFlagsOfEachCommand(line: String) throws {
        for command in Self.commands {
            let run = try TemporaryFolder().run(line.replacing("COMMAND", with: command))
            #expect(run.errors == "")
            let offered = Set(("\n" + run.output).matches(of: /\n(--[a-z-]+)/).map(\.1))
            #expect(try offered.subtracting(["--help"]) == declaredFlags(of: [command]), "\(command)")
        }
    }

    @Test func theCommandLinesTablesHaveEveryFlagAndNoOther() throws {
        let declared = try declaredFlags()
        try #require(declared.contains("--output"))
        #expect(try tabledFlags(in: "command-line.md").symmetricDifference(declared) == [])
    }

    @Test(arguments: ["decks.md", "golden-tests.md", "printing.md"])
    func theTablesOfOtherPagesHaveNoOtherFlag(page: String) throws {
        let tabled = try tabledFlags(in: page)
        try #require(!tabled.isEmpty)
        #expect(try tabled.subtracting(declaredFlags()) == [])
    }
}
