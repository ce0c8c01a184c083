#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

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
