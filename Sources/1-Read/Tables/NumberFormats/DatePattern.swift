import CardPressSupport

#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// A number format that shows a date, a time of day or a duration, such as `d mmm yyyy`, `mm:ss.0` or `[h]:mm`. The
/// number is a count of days, called a serial. Names are English.
struct DatePattern {
    private enum Unit: Character {
        case hour = "h"
        case minute = "m"
        case second = "s"

        var seconds: Int {
            switch self {
            case .hour: 3600
            case .minute: 60
            case .second: 1
            }
        }
    }

    private enum Piece {
        case text(String)
        case year(width: Int)
        /// From a width of 3 on, these two are names.
        case month(width: Int)
        case day(width: Int)
        case clock(Unit, width: Int)
        case elapsed(Unit, width: Int)
        /// Of the fraction of a second. The first has the place 0.
        case decimal(place: Int)
        case halfDay(morning: String, afternoon: String)
    }

    private static let secondsPerDay = 86_400
    /// Spreadsheets go up to the end of the year 9999.
    private static let serials = 0.0..<2_958_466
    private static let mostDecimals = 3
    /// These count days from 30 December 1899, as the 1900 system does from March 1900 on.
    private static let firstDayOf1904 = 1462
    private static let firstDayOf1970 = 25_569
    /// The 1900 system counts a 29 February 1900 that never was, so the serials before it are a day behind.
    private static let falseLeapDay = 60.0

    private static let dateStyle = Date.ISO8601FormatStyle().year().month().day()
    private static let monthNames = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
    /// From that of 30 December 1899.
    private static let dayNames = ["Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]

    private var pieces: [Piece] = []
    private var decimalCount = 0
    private var ticksPerSecond = 1
    private var hoursPerCycle = 24

    init?(_ tokens: [FormatCode.Token]) {
        for (index, token) in tokens.enumerated() {
            guard let piece = piece(for: token, after: tokens[..<index], before: tokens[(index + 1)...]) else {
                return nil
            }
            pieces.append(piece)
        }
    }

    /// Whether it has neither a date nor a time of day, so that it may be negative and is a number in sums.
    var isDuration: Bool {
        pieces.allSatisfy { piece in
            switch piece {
            case .year, .month, .day, .halfDay, .clock(.hour, _): false
            case .text, .clock, .elapsed, .decimal: true
            }
        }
    }

    /// Nil unless the text is a date in ISO 8601, with or without a time.
    static func serial(ofISODate text: String, startsIn1904: Bool) -> Double? {
        let parts = text.split { $0 == "T" || $0 == "Z" }
        guard let date = parts.first.flatMap({ try? dateStyle.parse(String($0)) }) else { return nil }

        let clock = parts.dropFirst().joined().split(separator: ":").compactMap { Double($0) }
        let time = zip(clock, [Unit.hour, .minute, .second]).reduce(0) { $0 + $1.0 * Double($1.1.seconds) }
        let days = (date.timeIntervalSince1970 + time) / Double(secondsPerDay) + Double(firstDayOf1970)
        return days - Double(dayZero(for: days - 1, startsIn1904: startsIn1904))
    }

    /// As people and programs write it, perhaps with a space before its time and a zone after. The zone is dropped, so
    /// that the time stays as it is written. Nil for a day that does not exist.
    static func serial(ofTypedDate text: String) -> Double? {
        let day = text.prefix { $0 != "T" && $0 != " " }
        guard (try? dateStyle.parse(String(day))).map(dateStyle.format) == String(day) else { return nil }
        let clock = text.dropFirst(day.count + 1).prefix { !"Z+-".contains($0) }.trimmed
        guard clock.allSatisfy({ $0.isNumber || ":.".contains($0) }) else { return nil }
        return serial(ofISODate: "\(day)T\(clock)", startsIn1904: false)
    }

    /// Nil for a number that is no date.
    func show(_ serial: Double, startsIn1904: Bool) -> String? {
        guard Self.serials.contains(serial) else { return nil }
        let ticks = Int((serial * Double(Self.secondsPerDay * ticksPerSecond)).rounded())
        let seconds = ticks / ticksPerSecond
        let decimals = Array(String(ticks % ticksPerSecond).padded(to: decimalCount))
        let days = seconds / Self.secondsPerDay + Self.dayZero(for: serial, startsIn1904: startsIn1904)
        guard let (year, month, day) = Self.date(after: days) else { return nil }

        let texts = pieces.map { piece in
            switch piece {
            case .text(let text): text
            case .year(let width): width > 2 ? String(year) : String(year % 100).padded(to: 2)
            case .month(5): String(Self.monthNames[month - 1].prefix(1))
            case .month(let width): Self.show(month, named: Self.monthNames[month - 1], width: width)
            case .day(let width): Self.show(day, named: Self.dayNames[days % Self.dayNames.count], width: width)
            case .clock(let unit, let width):
                String(onClock(seconds / unit.seconds, of: unit)).padded(to: min(2, width))
            case .elapsed(let unit, let width): String(seconds / unit.seconds).padded(to: width)
            case .decimal(let place): String(decimals[place])
            case .halfDay(let morning, let afternoon):
                seconds % Self.secondsPerDay < Self.secondsPerDay / 2 ? morning : afternoon
            }
        }
        return texts.joined()
    }

    /// Nil for a token that has no place in a date.
    private mutating func piece(
        for token: FormatCode.Token, after earlier: ArraySlice<FormatCode.Token>,
        before later: ArraySlice<FormatCode.Token>
    ) -> Piece? {
        let previousLetter = earlier.compactMap(\.dateLetter).last
        switch token {
        case .dateField("y", let width):
            return .year(width: width)
        case .dateField("d", let width):
            return .day(width: width)
        case .dateField("m", let width):
            let isMinute = width <= 2 && (previousLetter == "h" || later.compactMap(\.dateLetter).first == "s")
            return isMinute ? .clock(.minute, width: width) : .month(width: width)
        case .dateField(let letter, let width):
            return Unit(rawValue: letter).map { .clock($0, width: width) }
        case .elapsed(let letter, let width):
            return Unit(rawValue: letter).map { .elapsed($0, width: width) }
        case .halfDay(let morning, let afternoon):
            hoursPerCycle = 12
            return .halfDay(morning: morning, afternoon: afternoon)
        case .digit(isRequired: true) where previousLetter == "s" && decimalCount < Self.mostDecimals:
            decimalCount += 1
            ticksPerSecond *= 10
            return .decimal(place: decimalCount - 1)
        default:
            return token.literalText.map(Piece.text)
        }
    }

    private func onClock(_ count: Int, of unit: Unit) -> Int {
        guard unit == .hour else { return count % 60 }
        return hoursPerCycle == 12 ? (count + 11) % 12 + 1 : count % hoursPerCycle
    }

    private static func show(_ number: Int, named name: String, width: Int) -> String {
        switch width {
        case ...2: String(number).padded(to: width)
        case 3: String(name.prefix(3))
        default: name
        }
    }

    /// The day that a serial counts from, itself counted from 30 December 1899.
    private static func dayZero(for serial: Double, startsIn1904: Bool) -> Int {
        if startsIn1904 { return firstDayOf1904 }
        return serial < falseLeapDay ? 1 : 0
    }

    /// `days` count from 30 December 1899.
    private static func date(after days: Int) -> (year: Int, month: Int, day: Int)? {
        let date = Date(timeIntervalSince1970: Double((days - firstDayOf1970) * secondsPerDay))
        let numbers = dateStyle.format(date).split(separator: "-").compactMap { Int($0) }
        return numbers.count == 3 ? (numbers[0], numbers[1], numbers[2]) : nil
    }
}
