#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// An address such as `data:image/png;base64,…`, which holds a file (RFC 2397).
package enum DataAddress {
    /// The file, from Base64 or from text with percent escapes. Nil if the address is malformed.
    package static func content(of address: String) -> [UInt8]? {
        guard let comma = address.utf8.firstIndex(of: .comma) else { return nil }
        let payload = address[address.utf8.index(after: comma)...]
        return address[..<comma].hasSuffix(";base64")
            ? Base64.decode(payload) : Array(String(payload).percentDecoded.utf8)
    }
}

/// The encoding of `data:` addresses.
package enum Base64 {
    private static let groupLength = 4

    package static func encode(_ bytes: [UInt8]) -> String {
        Data(bytes).base64EncodedString()
    }

    /// As in browsers, white space is passed over and the padding may be left out.
    package static func decode(_ text: Substring) -> [UInt8]? {
        var letters = Data(text.utf8.filter { $0 > .space && $0 != .equals })
        while !letters.count.isMultiple(of: groupLength) {
            letters.append(.equals)
        }
        return Data(base64Encoded: letters).map(Array.init)
    }
}

extension String {
    /// With each `%20` and its like read, and all else left as it is. Anki escapes some characters of a picture's name
    /// and not others, and `URL` reads no escape at all in such a text.
    package var percentDecoded: String {
        var decoded: [UInt8] = []
        var rest = Array(utf8)[...]
        while let byte = rest.popFirst() {
            let digits = String(decoding: rest.prefix(2), as: UTF8.self)
            if byte == .percent, digits.count == 2, let value = UInt8(digits, radix: 16) {
                decoded.append(value)
                rest.removeFirst(2)
            } else {
                decoded.append(byte)
            }
        }
        return String(decoding: decoded, as: UTF8.self)
    }
}
