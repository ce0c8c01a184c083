/// Writes a zip file without compression, as in section 4.3 of PKWARE's APPNOTE.
enum StoredZip {
    private static let localHeaderSignature = 0x0403_4B50
    private static let directoryHeaderSignature = 0x0201_4B50
    private static let endSignature = 0x0605_4B50
    private static let crcPolynomial: UInt32 = 0xEDB8_8320

    /// `files` are texts by their names. `claimedSize` stands in the headers in place of each one's unpacked size.
    static func make(_ files: [String: String], claimedSize: Int? = nil) -> [UInt8] {
        var body: [UInt8] = []
        var directory: [UInt8] = []
        for (name, text) in files.sorted(by: <) {
            // The version, flags, method, time and date are all zero.
            var fields = zeros(10)
            fields += number(crc(of: text), width: 4)
            fields += number(text.utf8.count, width: 4)
            fields += number(claimedSize ?? text.utf8.count, width: 4)
            fields += number(name.utf8.count, width: 2)
            fields += zeros(2)

            directory += number(directoryHeaderSignature, width: 4) + zeros(2) + fields + zeros(10)
            directory += number(body.count, width: 4) + name.utf8
            body += number(localHeaderSignature, width: 4) + fields
            body += (name + text).utf8
        }

        var end = number(endSignature, width: 4) + zeros(4)
        end += number(files.count, width: 2) + number(files.count, width: 2)
        end += number(directory.count, width: 4) + number(body.count, width: 4) + zeros(2)
        return body + directory + end
    }

    private static func zeros(_ count: Int) -> [UInt8] {
        Array(repeating: 0, count: count)
    }

    private static func number(_ value: Int, width: Int) -> [UInt8] {
        (0..<width).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }

    private static func crc(of text: String) -> Int {
        var crc = UInt32.max
        for byte in text.utf8 {
            crc ^= UInt32(byte)
            for _ in 0..<8 {
                crc = (crc >> 1) ^ (crc & 1 == 1 ? crcPolynomial : 0)
            }
        }
        return Int(~crc)
    }
}
