import CardPressCodecs
import CardPressColors
import CardPressPixels
import CardPressSupport

extension PDFWriter {
    /// What a file says of itself to be PDF/X-1a:2003 (ISO 15930-4). Its pictures must be in the press's inks, and each
    /// page must have a trim box.
    package struct Exchange {
        let press: PressProfile
        private let title: String
        private let date = Self.now

        package init(press: PressProfile, title: String) {
            self.press = press
            self.title = title
        }

        /// The entries of the document's information (14.3.3).
        var information: [String] {
            [
                "/Title\(title.utf16.pdfText)",
                "/Creator(cardpress)/Producer(cardpress)",
                "/CreationDate(\(date))/ModDate(\(date))",
                "/Trapped/False",
                "/GTS_PDFXVersion(PDF/X-1a:2003)",
            ]
        }

        /// The catalogue's entry that names the press (14.11.5). `profile` is the number of the profile's object.
        func outputIntents(profile: Int) -> String {
            let entries = [
                "/Type/OutputIntent/S/GTS_PDFX",
                "/OutputConditionIdentifier(Custom)",
                "/Info\(press.name.utf16.pdfText)",
                "/DestOutputProfile \(profile.reference)",
            ]
            return "/OutputIntents[<<\(entries.joined())>>]"
        }

        /// The trailer's entry that tells this file from others (14.4).
        func identifier(fileSize: Int) -> String {
            let digest = Digest("\(title) \(date) \(fileSize)")
            let identifier = [digest.high, digest.low].hexadecimal
            return "/ID[<\(identifier)><\(identifier)>]"
        }

        /// As a date is written (7.9.4).
        private static var now: String {
            var seconds = time(nil)
            var parts = tm()
            gmtime_r(&seconds, &parts)
            var text = [UInt8](repeating: 0, count: 32)
            let length = strftime(&text, text.count, "D:%Y%m%d%H%M%SZ", &parts)
            return String(decoding: text.prefix(length), as: UTF8.self)
        }

    }
}

/// The ICC profile of a press that prints in CMYK.
package struct PressProfile: Sendable {
    /// PDF/X-1a:2003 is built on PDF 1.4, which takes no later profile.
    private static let newestVersion = 2
    /// Offsets in the file (ICC.1, 7.2 and 7.3). A tag's entry holds its name, its offset and its size.
    private static let versionOffset = 8
    private static let tagCountOffset = 128
    private static let tagEntrySize = 12
    /// How far a channel of a grey may stray on its way to inks and back. The black of newsprint is within it.
    private static let greyTolerance = 80

    /// The file, which a PDF embeds.
    let bytes: [UInt8]
    /// What the profile calls itself.
    let name: String
    let transform: ColorTransform

    package init(path: String) throws {
        func refusal(_ cause: String) -> Failure {
            Failure(.invalidOption, "\(path) \(cause)", hint: "ask the print service for its CMYK profile")
        }

        do {
            bytes = try Files.read(path)
        } catch let unreadable as Failure where unreadable.code == .fileError {
            throw Failure(.invalidOption, unreadable.cause, hint: unreadable.hint)
        }
        guard let header = ColorTransform.header(of: bytes) else {
            throw refusal("is not an ICC profile, or is damaged")
        }
        guard header.isCMYK else { throw refusal("is not a CMYK profile") }
        guard header.isForOutput else { throw refusal("is not the profile of a printer") }

        let version = bytes.number(at: Self.versionOffset, size: 1) ?? 0
        guard version <= Self.newestVersion else {
            throw Failure(
                .invalidOption, "\(path) is a profile of ICC version \(version), which PDF/X-1a does not allow",
                hint: "ask the print service for its profile in version \(Self.newestVersion)")
        }
        guard Self.isWhole(bytes), let transform = ColorTransform(toInksOf: bytes),
            Self.keepsGreys(transform, of: bytes)
        else { throw refusal("is damaged: its colour tables are missing or wrong") }
        name = header.name
        self.transform = transform
    }

    /// With black in the place of alpha.
    func inks(for color: Pixel) -> Pixel {
        var inks = color
        transform.convert(&inks, count: 1)
        return inks
    }

    /// Whether every tag is there. Little CMS passes over those that a short or partly blank file lacks.
    private static func isWhole(_ profile: [UInt8]) -> Bool {
        func number(at offset: Int) -> Int { profile.number(at: offset, size: 4) ?? 0 }

        let entries = (0..<number(at: tagCountOffset)).lazy.map { tagCountOffset + 4 + $0 * tagEntrySize }
        return number(at: 0) <= profile.count
            && entries.allSatisfy { entry in
                let start = number(at: entry + 4)
                let end = start + number(at: entry + 8)
                // A tag starts with the name of its type.
                return end <= profile.count && number(at: start) != 0
            }
    }

    /// Whether the profile itself says that the inks it gives for greys look like those greys.
    private static func keepsGreys(_ toInks: ColorTransform, of profile: [UInt8]) -> Bool {
        guard let fromInks = ColorTransform(from: .icc(profile), layout: .cmyk) else { return false }
        return ColorTransform.largestChange(in: ColorTransform.greys, through: [toInks, fromInks]) <= greyTolerance
    }
}
