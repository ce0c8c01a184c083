import CardPressSupport
import CardPressTestSupport
import Testing

@Suite(.enabled(if: isLinux, "the hints name Debian's packages"))
struct SharedLibraryTests {
    @Test func aMissingLibraryNamesItsPackage() throws {
        let failure = try #require(throws: Failure.self) {
            try SharedLibrary("libcardpress-absent", version: 3, from: SystemPackage("libabsent", debian: "libabsent3"))
        }
        #expect(failure.cause.contains("libcardpress-absent"))
        #expect(failure.hint == "install libabsent; on Debian and Ubuntu, the package is libabsent3")
    }

    @Test func aMissingSymbolAsksForAnUpgrade() throws {
        let library = try SharedLibrary("libexpat", version: 1, from: SystemPackage("expat", debian: "libexpat1"))
        let failure = try #require(throws: Failure.self) { try library.symbol("XML_Absent") as UnsafeRawPointer }
        #expect(failure.hint == "upgrade expat; on Debian and Ubuntu, the package is libexpat1")
    }
}
