import CardPressGoldens
import CardPressSupport

extension Tolerance {
    init(_ arguments: Arguments) throws {
        self.init()
        threshold = UInt8(try arguments.number(.threshold, in: 0...Int(UInt8.max)) ?? 0)
        ignoresAntialiasing = arguments.has(.ignoreAntialiasing)

        if arguments[.maxDiff]?.last == "%" {
            maxPercent = try arguments.value(of: .maxDiff, hint: "give 0% to 100%", parse: Self.percentage) ?? 0
        } else {
            maxPixels = try arguments.number(.maxDiff, in: 0...Limit.imagePixels) ?? 0
        }

        ignoredAreas = try arguments.values(
            of: .ignore, hint: "give four whole numbers, such as 0,0,200,50", parse: Self.area)
    }

    /// `text` ends in a percent sign.
    private static func percentage(from text: String) -> Double? {
        guard let percent = Double(decimal: String(text.dropLast())), (0...100).contains(percent) else { return nil }
        return percent
    }

    /// From `X,Y,W,H`.
    private static func area(from text: String) -> SIMD4<Int>? {
        var numbers: [Int] = []
        for part in text.split(separator: ",", omittingEmptySubsequences: false) {
            guard let number = Int(part.trimmed), number >= 0 else { return nil }
            numbers.append(number)
        }
        return numbers.count == SIMD4<Int>.scalarCount ? SIMD4(numbers) : nil
    }
}
