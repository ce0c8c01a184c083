import CardPressTestSupport
import Testing

struct HelpTests {
    @Test(arguments: ["render --help", "render -h", "help render", "help man", "help bash", "help zsh", "help fish"])
    func everyKindOfHelpListsTheOptions(words: String) throws {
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
