import CardPressGeometry
import CardPressSupport

// How values are written in a dictionary (ISO 32000-1, 7.3).

extension Int {
    /// How one object points to the one with this number (7.3.10).
    var reference: String { "\(self) 0 R" }
}

extension Double {
    /// PDF has no exponents, and readers keep numbers in 32 bits.
    private static let largestInPDF = 1e9

    var pdfNumber: String {
        var digits: [UInt8] = []
        write(places: 6, to: &digits)
        return String(decoding: digits, as: UTF8.self)
    }

    /// With no zeros at the end of its fraction.
    func write(places: Int, to bytes: inout [UInt8]) {
        var divisor = (0..<places).reduce(1) { power, _ in power * 10 }
        var scaled = Int((clamped(-Self.largestInPDF, Self.largestInPDF) * Double(divisor)).rounded())
        if scaled < 0 { bytes.append(UInt8(ascii: "-")) }
        scaled = abs(scaled)

        bytes += String(scaled / divisor).utf8
        if scaled % divisor > 0 { bytes.append(UInt8(ascii: ".")) }
        while scaled % divisor > 0 {
            scaled %= divisor
            divisor /= 10
            bytes.append(UInt8(ascii: "0") + UInt8(scaled / divisor))
        }
    }
}

extension [Double] {
    var pdfArray: String { "[\(map(\.pdfNumber).joined(separator: " "))]" }
}

extension Rect {
    var pdfArray: String { [low.x, low.y, high.x, high.y].pdfArray }
}

extension Affine {
    /// In the order of a matrix (8.3.4).
    var numbers: [Double] { [xAxis.x, xAxis.y, yAxis.x, yAxis.y, translation.x, translation.y] }
}

extension Sequence where Element: FixedWidthInteger {
    var hexadecimal: String { map { String($0, radix: 16).padded(to: $0.bitWidth / 4) }.joined() }
}

extension Sequence<UInt16> {
    /// UTF-16 with a byte order mark, and in digits, so that nothing in it needs escaping (7.9.2.2).
    var pdfText: String { "<feff\(hexadecimal)>" }
}
