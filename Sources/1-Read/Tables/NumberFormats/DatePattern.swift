import Support

#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// A number format that shows a date, a time or both. The number is a count of days, called a serial.
struct DatePattern {
    private static let secondsPerMinute = 60
    private static let secondsPerHour = 3600
    private static let secondsPerDay = 86_400

    /// Spreadsheets go up to the end of the year 9999.
    private static let serials = 0.0..<2_958_466
    /// These count days from 30 December 1899, as the 1900 system does from March 1900 on.
    private static let firstDayOf1904 = 1462
    private static let firstDayOf1970 = 25_569
    /// The 1900 system counts a 29 February 1900 that never was, so the serials before it are a day behind.
    private static let falseLeapDay = 60.0

    private static let dateStyle = Date.ISO8601FormatStyle().year().month().day()

    private let hasDate: Bool
    private let hasTime: Bool
    private let hasSeconds: Bool

    /// `m` stands for months or minutes, and must come with years, days or hours.
    init?(_ code: FormatCode) {
        let symbols = code.symbols
        hasDate = symbols.contains("y") || symbols.contains("d")
        hasTime = symbols.contains("h")
        hasSeconds = symbols.contains("s")
        guard hasDate || hasTime, symbols.contains("m"), !symbols.contains("#") else { return nil }
    }

    /// Nil for a number that is no date.
    func show(_ serial: Double, startsIn1904: Bool) -> String? {
        guard Self.serials.contains(serial) else { return nil }
        let seconds = Int((serial * Double(Self.secondsPerDay)).rounded())

        var parts: [String] = []
        if hasDate {
            let day = seconds / Self.secondsPerDay + Self.dayZero(for: serial, startsIn1904: startsIn1904)
            parts.append(Self.showDate(day))
        }
        if hasTime {
            parts.append(showTime(seconds % Self.secondsPerDay))
        }
        return parts.joined(separator: " ")
    }

    /// The day that a serial counts from, itself counted from 30 December 1899.
    private static func dayZero(for serial: Double, startsIn1904: Bool) -> Int {
        if startsIn1904 { return firstDayOf1904 }
        return serial < falseLeapDay ? 1 : 0
    }

    /// `day` counts from 30 December 1899.
    private static func showDate(_ day: Int) -> String {
        let seconds = (day - firstDayOf1970) * secondsPerDay
        return dateStyle.format(Date(timeIntervalSince1970: Double(seconds)))
    }

    /// `seconds` count from midnight.
    private func showTime(_ seconds: Int) -> String {
        var fields = [seconds / Self.secondsPerHour, seconds % Self.secondsPerHour / Self.secondsPerMinute]
        if hasSeconds { fields.append(seconds % Self.secondsPerMinute) }
        return fields.map { String($0).padded(to: 2) }.joined(separator: ":")
    }
}
