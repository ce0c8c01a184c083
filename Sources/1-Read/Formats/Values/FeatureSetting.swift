import CardPressSupport

/// One entry of `fontFeatures`.
package struct FeatureSetting: Sendable, Equatable {
    package let tag: String
    /// 0 is off and 1 on. A higher one picks among alternates.
    package let value: UInt32

    /// From `smcp`, `+smcp`, `-liga` or `salt=2`.
    package init(parsing text: String) throws {
        let parts = text.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
        let name = parts[0]
        let hasSign = name.hasPrefix("+") || name.hasPrefix("-")
        tag = hasSign ? String(name.dropFirst()) : name
        guard tag.isOpenTypeTag else {
            throw Failure(
                .invalidValue, "\(text.quoted) is not an OpenType feature",
                hint: #"write a tag of four letters or digits, as in ["smcp", "-liga", "salt=2"]"#)
        }

        guard parts.count > 1 else {
            value = name.hasPrefix("-") ? 0 : 1
            return
        }
        guard !hasSign, let number = UInt8(parts[1]) else {
            throw Failure(
                .invalidValue, "\(text.quoted) does not give its feature a value from 0 to 255",
                hint: #"write "\#(tag)=2" to pick an alternate, or "-\#(tag)" to turn it off"#)
        }
        value = UInt32(number)
    }
}

extension String {
    /// Throws unless it could name an axis of a variable font.
    package func checkAxisTag() throws {
        guard !isOpenTypeTag else { return }
        throw Failure(
            .invalidValue, "\(quoted) is not the tag of an axis",
            hint: #"write four letters or digits, such as "wdth", "wght", "slnt" or "opsz""#)
    }

    fileprivate var isOpenTypeTag: Bool {
        utf8.count == 4 && utf8.allSatisfy { $0.isASCIILetter || $0.isASCIIDigit }
    }
}
