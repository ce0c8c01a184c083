import CardPressGeometry
import CardPressSupport

/// A CID-keyed font in the Compact Font Format, made from outlines (Adobe's technical notes 5176 and 5177).
///
/// It serves every font that HarfBuzz cannot cut to a TrueType file. A subset of a CFF font would not do: PDF takes no
/// CFF2, an imitated bold is in no file, and a font whose glyphs have names would have to be keyed anew.
struct CompactFont {
    struct Glyph {
        let code: UInt32
        let width: Double
        /// In thousandths of an em, y up.
        let outline: Path
    }

    /// The keys of a dictionary (5176, tables 9, 10 and 23).
    private enum Key {
        static let fontBounds: [UInt8] = [5]
        static let charset: [UInt8] = [15]
        static let charStrings: [UInt8] = [17]
        static let privateDictionary: [UInt8] = [18]
        static let nominalWidth: [UInt8] = [21]
        static let ordering: [UInt8] = [12, 30]
        static let codeCount: [UInt8] = [12, 34]
        static let fontDictionaries: [UInt8] = [12, 36]
        static let dictionaryChoice: [UInt8] = [12, 37]
    }

    /// A name may have 127 characters, and a subset's tag takes seven.
    static let longestName = 120
    /// Version 1.0, the size of this header, and that of an offset.
    private static let header: [UInt8] = [1, 0, 4, 4]
    /// The font's own strings are numbered from here.
    private static let firstString = 391

    private let name: String
    private let glyphs: [Glyph]
    private let bounds: PixelRect

    /// The glyphs are in the order of their codes.
    init(name: String, glyphs: [Glyph], bounds: Rect) {
        self.name = name
        self.bounds = PixelRect(around: bounds)
        // Every font starts with the glyph for a missing character.
        self.glyphs = glyphs.first?.code == 0 ? glyphs : [Glyph(code: 0, width: 0, outline: Path())] + glyphs
    }

    var bytes: [UInt8] {
        let privateDictionary = Self.entry(Key.nominalWidth, 0)
        // Both are of format 0, which has an item for each glyph.
        let charset: [UInt8] = [0] + glyphs.dropFirst().flatMap { Int($0.code).bigEndian(size: 2) }
        let dictionaryChoice = [UInt8](repeating: 0, count: 1 + glyphs.count)
        let charStrings = Self.index(glyphs.map { CharString($0).bytes })

        var offsets = [opening(offsets: [0, 0, 0, 0, 0]).count]
        let parts = [charset, dictionaryChoice, charStrings, privateDictionary]
        for part in parts {
            offsets.append(offsets[offsets.count - 1] + part.count)
        }
        let fontDictionary = Self.entry(Key.privateDictionary, privateDictionary.count, offsets[3])
        return Array(([opening(offsets: offsets)] + parts + [Self.index([fontDictionary])]).joined())
    }

    /// What comes before the parts that lie at `offsets`. Its size does not depend on them.
    private func opening(offsets: [Int]) -> [UInt8] {
        let top = [
            Self.entry(Key.ordering, Self.firstString, Self.firstString + 1, 0),
            Self.entry(
                Key.fontBounds, bounds.columns.lowerBound, bounds.rows.lowerBound, bounds.columns.upperBound,
                bounds.rows.upperBound),
            Self.entry(Key.codeCount, Int(glyphs[glyphs.count - 1].code) + 1),
            Self.entry(Key.charset, offsets[0]),
            Self.entry(Key.dictionaryChoice, offsets[1]),
            Self.entry(Key.charStrings, offsets[2]),
            Self.entry(Key.fontDictionaries, offsets[4]),
        ]
        let names = Self.index([Array(name.utf8)])
        let strings = Self.index([Array("Adobe".utf8), Array("Identity".utf8)])
        let subroutines = Self.index([])
        return Array([Self.header, names, Self.index([Array(top.joined())]), strings, subroutines].joined())
    }

    /// Each number is in the form of five bytes (5176, table 3).
    private static func entry(_ key: [UInt8], _ numbers: Int...) -> [UInt8] {
        numbers.flatMap { [29] + $0.bigEndian(size: 4) } + key
    }

    /// A count, the size of an offset, the offsets from 1, and the items (5176, section 5).
    private static func index(_ items: [[UInt8]]) -> [UInt8] {
        let offsetSize = 4
        var bytes = items.count.bigEndian(size: 2)
        guard !items.isEmpty else { return bytes }

        bytes.append(UInt8(offsetSize))
        var offset = 1
        for item in [[]] + items {
            offset += item.count
            bytes += offset.bigEndian(size: offsetSize)
        }
        return bytes + items.joined()
    }
}

/// The program that draws one glyph, by steps from each point to the next (5177).
private struct CharString {
    private enum Operator: UInt8 {
        case line = 5
        case curve = 8
        case end = 14
        case move = 21
    }

    /// Points are rounded to this many parts of a unit, which keeps those whole that were whole in their font.
    private static let fractions = 16.0
    /// A step must fit in 16 bits.
    private static let reach = 16_000.0

    private(set) var bytes: [UInt8] = []
    private var pen = Point.zero

    init(_ glyph: CompactFont.Glyph) {
        add(glyph.width.clamped(-Self.reach, Self.reach))
        for step in glyph.outline.steps {
            switch step {
            case .move(let point): add(.move, [point])
            case .line(let point): add(.line, [point])
            case .curve(let first, let second, let end): add(.curve, [first, second, end])
            }
        }
        add(.end, [])
    }

    private mutating func add(_ step: Operator, _ points: [Point]) {
        for point in points {
            let near = Point(point.x.clamped(-Self.reach, Self.reach), point.y.clamped(-Self.reach, Self.reach))
            let rounded = (near * Self.fractions).rounded(.toNearestOrEven) / Self.fractions
            add(rounded.x - pen.x)
            add(rounded.y - pen.y)
            pen = rounded
        }
        bytes.append(step.rawValue)
    }

    /// In one byte, in three, or with a fraction in five (5177, 3.2).
    private mutating func add(_ number: Double) {
        if number != number.rounded() {
            bytes += [255] + Int(number * 65_536).bigEndian(size: 4)
        } else if abs(number) <= 107 {
            bytes.append(UInt8(number + 139))
        } else {
            bytes += [28] + Int(number).bigEndian(size: 2)
        }
    }
}

extension Int {
    fileprivate func bigEndian(size: Int) -> [UInt8] {
        (0..<size).reversed().map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
    }
}
