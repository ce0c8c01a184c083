import CardPressSupport
import Testing

struct SharedLibraryTests {
    @Test func aMissingLibraryNamesItsPackage() throws {
        let failure = try #require(throws: Failure.self) {
            try SharedLibrary("libcardpress-absent", version: 3, debianPackage: "libabsent3")
        }
        #expect(failure.cause.contains("libcardpress-absent"))
        #expect(failure.hint == "install the Debian package libabsent3")
    }

    @Test func aMissingSymbolAsksForAnUpgrade() throws {
        let library = try SharedLibrary("libexpat", version: 1, debianPackage: "libexpat1")
        let failure = try #require(throws: Failure.self) { try library.symbol("XML_Absent") as UnsafeRawPointer }
        #expect(failure.hint == "upgrade the Debian package libexpat1")
    }
}
