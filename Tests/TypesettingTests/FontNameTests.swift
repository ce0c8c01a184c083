import CardPressSupport
import CardPressTestSupport
import CardPressTypesetting
import Testing

struct FontNameTests {
    @Test(arguments: [
        ("Cabin", "Cabin-Regular"), ("NotoSerif-BoldItalic", "NotoSerif-BoldItalic"),
        ("Cabin Bold Italic", "Cabin-BoldItalic"), ("COMIC_neue-bold", "ComicNeue-Bold"),
        ("Inter Oblique", "Inter-Italic"), ("Inter Book", "Inter-Regular"),
    ])
    func aNameFindsItsFace(name: String, found: String) throws {
        #expect(try face(name).names.postScript == found)
    }

    @Test(arguments: [
        ("Inter Thin", "Inter-Regular"), ("Inter Medium", "Inter-Regular"), ("Inter SemiBold", "Inter-Bold"),
        ("Inter Heavy Italic", "Inter-BoldItalic"), ("Dancing Script Bold Italic", "DancingScript-Bold"),
    ])
    func aStyleThatTheFamilyLacksFindsTheClosest(name: String, found: String) throws {
        #expect(bundled.match(for: name)?.isExact == false)
        #expect(try face(name).names.postScript == found)
    }

    @Test(arguments: [
        ("Gill Sans", "Cabin-Regular"), ("gill sans bold", "Cabin-Bold"), ("monospace", "CourierPrime-Regular"),
        ("San Fransisco", "Inter-Regular"), ("Cochin-BoldItalic", "NotoSerif-BoldItalic"),
        ("serif italic", "NotoSerif-Italic"),
    ])
    func aStandInServesItsName(name: String, found: String) throws {
        #expect(try face(name).names.postScript == found)
    }

    @Test func everyStandInIsBundled() throws {
        for known in BundledFonts.standIns {
            #expect(try face(known.name) === face(known.standIn))
            #expect(bundled.match(for: known.name)?.isExact == true)
        }
    }

    @Test(arguments: ["", "No Such Font", "Cabin Wobbly"]) func anUnknownNameFindsNothing(name: String) {
        #expect(bundled.face(named: name) == nil)
    }

    @Test func aBundledFaceHasNamesAndNoPath() throws {
        let entry = try face("NotoSerif-BoldItalic")
        #expect(entry.names.family == "Noto Serif")
        #expect(entry.names.style == "Bold Italic")
        #expect(entry.source == .bundled)
        #expect(entry.path == nil)
    }

    @Test func theStandardFaceIsCabin() {
        #expect(bundled.standard.names.postScript == "Cabin-Regular")
    }

    @Test func boldAndItalicAddToTheStyleOfTheFace() throws {
        #expect(try styled("a", font: "Cabin") { $0.isBold = true }.placed().fontNames == ["Cabin-Bold"])
        #expect(try styled("a", font: "Cabin Bold") { $0.isItalic = true }.placed().fontNames == ["Cabin-BoldItalic"])
    }

    @Test func boldKeepsAHeavierFace() throws {
        let fonts = FontSet(user: try sampleFonts("block-variable.ttf"), usesSystem: false)
        let black = try #require(fonts.face(named: "Block Variable Black"))
        var text = StyledText(font: black)
        text.add("A", font: black) { $0.isBold = true }
        #expect(try text.placed(fonts: fonts).fontNames == ["BlockVariable-Black"])
    }

    @Test func theLibrariesGiveTheirVersions() {
        #expect(FontSet.libraryVersions.keys.sorted() == ["freetype", "harfbuzz", "icu"])
    }

    @Test(arguments: [("Block Family", "BlockFamily-Bold"), ("Block Family Condensed", "BlockFamily-CondensedBold")])
    func boldKeepsTheWidth(name: String, found: String) throws {
        let fonts = FontSet(user: try sampleFonts("block-family.ttc"), usesSystem: false)
        let font = try #require(fonts.face(named: name))
        var text = StyledText(font: font)
        text.add("A", font: font) { $0.isBold = true }
        #expect(try text.placed(fonts: fonts).fontNames == [found])
    }

    /// This needs Noto Sans CJK to be installed.
    @Test(arguments: [
        ("Cabin Bold", FontSource.bundled), ("Cabin Regular", .user), ("Cabin Thin", .user),
        ("Noto Sans CJK JP Bold", .system), ("Noto Sans CJK JP Regular", .user),
    ])
    func theVeryStyleIsPreferredWhereverItIs(name: String, source: FontSource) throws {
        let installed = try #require(FontSet(user: [], usesSystem: true).face(named: "Noto Sans CJK JP")?.path)
        let paths = [project + "/Fonts/Cabin-Regular.otf", installed]
        let regulars = try paths.flatMap { try UserFonts(at: $0, files: FileSource()).entries }
        #expect(FontSet(user: regulars, usesSystem: true).face(named: name)?.source == source)
    }
}
