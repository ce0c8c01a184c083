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
                "/Title\(Self.string(title))",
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
                "/Info\(Self.string(press.name))",
                "/DestOutputProfile \(PDFWriter.reference(to: profile))",
            ]
            return "/OutputIntents[<<\(entries.joined())>>]"
        }

        /// The trailer's entry that tells this file from others (14.4).
        func identifier(fileSize: Int) -> String {
            let digest = Digest("\(title) \(date) \(fileSize)")
            let identifier = Self.hexadecimal([digest.high, digest.low])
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

        /// In UTF-16 with a byte order mark, and in digits, so that nothing in it needs escaping (7.9.2.2).
        private static func string(_ text: String) -> String {
            "<\(hexadecimal(Array("\u{FEFF}\(text)".utf16)))>"
        }

        private static func hexadecimal(_ numbers: [some FixedWidthInteger]) -> String {
            numbers.map { String($0, radix: 16).padded(to: $0.bitWidth / 4) }.joined()
        }
    }
}
