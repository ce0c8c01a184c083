import CardPressTestSupport
import Testing

/// `diff --git` in a real repository, which has the goldens of the cards A to E.
struct GitDiffTests {
    private static let record = "cardpress test deck --golden g --side front --update"

    private let folder: TemporaryFolder

    init() throws {
        folder = try deckFolder()
        let run = try folder.run(
            """
            set -e; export GIT_CONFIG_GLOBAL=/dev/null; git init -q; echo 'g/*.png diff=cardpress' > .gitattributes
            git config diff.cardpress.command 'cardpress diff --git --'
            \(Self.record); git add .; git -c user.name=Test -c user.email=test@example.invalid commit -qm Record
            """)
        try #require(run.status == 0, "\(run.errors)")
    }

    @Test func gitShowsWhatChangedInEachGolden() throws {
        try folder.run(
            "sed -i 's/A,x/A,z/' deck/d.csv; \(Self.record); rm g/B.png; echo x > g/C.png; git mv g/D.png g/-F.png")
        let run = try folder.run("git diff HEAD -- g")
        #expect(run.status == 0)

        let lines = run.output.split(separator: "\n")
        try #require(lines.count == 5)
        #expect(lines[0] == "g/D.png → g/-F.png: no pixel differs")
        #expect(lines[1].hasPrefix("g/A.png: "))
        #expect(lines[2] == #"  text elements[1]: "A x" → "A z""#)
        #expect(lines[3] == "g/B.png: removed")
        #expect(lines[4].hasPrefix("g/C.png: the new file is not a PNG"))
    }

    @Test(arguments: [("a.png", "a.png: unmerged\n"), ("a.png /dev/null . . g/A.png 0 100644", "a.png: added\n")])
    func aPathWithNothingToCompareIsNamed(words: String, output: String) throws {
        #expect(try folder.run("cardpress diff --git " + words).output == output)
    }

    @Test func otherArgumentsAreRefused() throws {
        #expect(try folder.run("cardpress diff --git g/A.png g/B.png").status == 2)
    }
}
