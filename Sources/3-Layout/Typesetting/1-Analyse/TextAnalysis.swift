/// What Unicode says of each code unit: its direction, its script, and whether a line may start there.
struct TextAnalysis {
    private(set) var levels: [BidiLevel]
    /// The level of the paragraph that a unit is in.
    private(set) var baseLevels: [BidiLevel]
    private(set) var scripts: [Script]
    let mayBreakBefore: [Bool]

    /// The start of the Greek block. Text that stays below it is Latin and runs left to right.
    private static let firstNonLatinUnit: UInt16 = 0x370

    /// All the paragraphs in one of `lists` take one direction, so that its markers are on one side.
    init(_ units: [UInt16], language: String, wraps: Bool, lists: [Range<Int>] = [], fields: [Range<Int>] = []) {
        levels = Array(repeating: 0, count: units.count)
        baseLevels = levels
        scripts = Array(repeating: .latin, count: units.count)

        let primaryLanguage = String(language.lowercased().prefix { $0.isLetter })
        mayBreakBefore =
            wraps
            ? Self.breakOpportunities(in: units, isKorean: primaryLanguage == "ko")
            : Array(repeating: false, count: units.count)

        let isRightToLeft = ICU.isRightToLeft(language: language)
        guard isRightToLeft || units.contains(where: { $0 >= Self.firstNonLatinUnit }) else { return }
        findScripts(in: units)

        let directions = Directions(units, fields: fields, isLanguageRightToLeft: isRightToLeft)
        for paragraph in units.split(separator: .lineFeed) {
            setBaseLevel(directions.baseLevel(of: paragraph.indices), of: paragraph.indices)
        }
        for list in lists {
            setBaseLevel(directions.baseLevel(of: list), of: list)
        }
        for paragraph in units.split(separator: .lineFeed) {
            let found = directions.levels(of: paragraph.indices, baseLevel: baseLevels[paragraph.startIndex])
            levels.replaceSubrange(paragraph.indices, with: found)
        }
    }

    /// For a list's marker, which has the direction of its list whatever its letters are.
    init(marker units: [UInt16], baseLevel: BidiLevel) {
        self.init(units, language: "", wraps: false)
        setBaseLevel(baseLevel, of: units.indices)
        levels = ICU.levels(in: units, baseLevel: baseLevel)
    }

    private mutating func setBaseLevel(_ level: BidiLevel, of range: Range<Int>) {
        baseLevels.replaceSubrange(range, with: repeatElement(level, count: range.count))
    }

    /// By default UAX #14 breaks on both sides of a picture, and between the syllables of Korean, which is written with
    /// spaces. Both are tailored to break as letters do.
    private static func breakOpportunities(in units: [UInt16], isKorean: Bool) -> [Bool] {
        func breaksAsLetter(_ unit: UInt16) -> Bool {
            guard unit >= firstNonLatinUnit else { return false }
            return unit == .objectReplacement || unit.isHangul || (isKorean && unit.isIdeograph)
        }
        guard units.contains(where: breaksAsLetter) else { return ICU.breakOpportunities(in: units) }
        return ICU.breakOpportunities(in: units.map { breaksAsLetter($0) ? .letterA : $0 })
    }

    /// Spaces, digits and marks take the script before them, or at the start the first one.
    private mutating func findScripts(in units: [UInt16]) {
        var current: Script?
        var settled = 0
        var end = 0
        for scalar in String(decoding: units, as: UTF16.self).unicodeScalars {
            end += scalar.utf16.count
            current = ICU.script(of: scalar) ?? current
            guard let current else { continue }

            for index in settled..<end {
                scripts[index] = current
            }
            settled = end
        }
    }
}
