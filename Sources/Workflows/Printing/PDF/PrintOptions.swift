import CardPressEncoders
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressSupport

/// How cards lie on the pages of a PDF. Lengths need a unit that means something on paper, unless they are 0.
public struct PrintOptions: Sendable {
    /// What a page is.
    @nonexhaustive public enum Paper: Sendable, Equatable {
        /// 297 × 420 mm.
        case a3
        /// 210 × 297 mm.
        case a4
        /// 148 × 210 mm.
        case a5
        /// 8.5 × 11 inches.
        case letter
        /// 8.5 × 14 inches.
        case legal
        /// Any other.
        case size(CardSize)
        /// Each side of a card is a page of its own size, as print shops want.
        case card
    }

    /// The edge over which the paper is turned to print its other side.
    @nonexhaustive public enum Duplex: String, Sendable, CaseIterable {
        /// As a book's page is.
        case long
        /// As a notepad's is.
        case short
    }

    /// It is turned if it holds more cards that way.
    public var paper: Paper
    /// Puts each back behind its front. Without it, backs are printed only on `.card` paper, or if they alone are taken.
    public var duplex: Duplex?
    /// The least space around the cards.
    public var margin: Length = .inches(0.25)
    /// The space between them.
    public var gap: Length = 0
    /// Shifts the backs right and down, for a printer whose two sides do not meet.
    public var backOffset: Pair = [0, 0]
    /// The trimmed size that each card is fitted into. Without one, a card is printed at its own dpi.
    public var cardSize: CardSize?
    /// Sets each back beside its front across a fold, for a printer that has no duplex.
    public var folds: Bool = false
    /// Puts each back before its front.
    public var putsBacksFirst: Bool = false
    /// Draws a hairline along the outline of each card.
    public var drawsCutLines: Bool = false
    /// From 1 to 100. With one, the pictures are JPEG. Without, they are lossless.
    public var quality: Int?
    /// The path of a press's ICC profile. With one, the file is PDF/X-1a:2003 in CMYK. It needs `.card` paper.
    public var cmykProfile: String?

    /// Makes the options.
    public init(paper: Paper = .a4, duplex: Duplex? = nil) {
        self.paper = paper
        self.duplex = duplex
    }

    /// On one side of the paper, backs would only be mixed in with the fronts.
    package var isOneSided: Bool { !pairsSides && paper != .card }

    /// Whether each back has its place by its front, so that both sides are needed.
    package var pairsSides: Bool { duplex != nil || folds }

    /// It throws if one option rules out another.
    fileprivate func requireAgreement() throws {
        func refuse(_ cause: String, hint: String = "leave one of them out", if isWrong: Bool) throws {
            if isWrong { throw Failure(.invalidOption, cause, hint: hint) }
        }

        let cardPaper = OptionName.paper.set(to: "card")
        try refuse("\(OptionName.folds) cannot go with \(OptionName.duplex)", if: folds && duplex != nil)
        try refuse("\(OptionName.folds) cannot go with \(cardPaper)", if: folds && paper == .card)
        try refuse(
            "\(OptionName.cmykProfile) is for a print shop's pages", hint: "add \(cardPaper)",
            if: cmykProfile != nil && paper != .card)
        try refuse(
            "\(OptionName.putsBacksFirst) needs pages of backs", hint: "add \(cardPaper) or \(OptionName.duplex)",
            if: putsBacksFirst && paper != .card && duplex == nil)
        try refuse(
            "the quality is \(quality ?? 0)", hint: "give one from 1 to 100",
            if: quality.map(PictureFormat.qualities.contains) == false)
    }
}

extension PrintOptions.Paper {
    /// Upright. Nil for `card`.
    fileprivate var size: CardSize? {
        switch self {
        case .a3: CardSize(width: .millimeters(297), height: .millimeters(420))
        case .a4: CardSize(width: .millimeters(210), height: .millimeters(297))
        case .a5: CardSize(width: .millimeters(148), height: .millimeters(210))
        case .letter: CardSize(width: .inches(8.5), height: .inches(11))
        case .legal: CardSize(width: .inches(8.5), height: .inches(14))
        case .size(let size): size
        case .card: nil
        }
    }
}

extension PrintSheet.Options {
    package init(_ given: PrintOptions) throws {
        func printed<Measure>(_ measure: Measure?, _ name: String) throws -> Measure {
            guard let measure else {
                throw Failure(.invalidOption, "the \(name) cannot be printed", hint: "give it in millimetres or inches")
            }
            return measure
        }

        try given.requireAgreement()
        self.init()
        folds = given.folds
        putsBacksFirst = given.putsBacksFirst
        drawsCutLines = given.drawsCutLines
        quality = given.quality
        press = try given.cmykProfile.map(PressProfile.init)
        paper = try given.paper.size.map { try printed($0.printedPoints, "paper") }
        cardSize = try given.cardSize.map { try printed($0.printedPoints, "card size") }
        margin = try printed(given.margin.printedDistance, "margin")
        gap = try printed(given.gap.printedDistance, "gap")
        duplex = given.duplex
        backOffset = Point(
            try printed(given.backOffset.x.printedPoints, "back offset"),
            try printed(given.backOffset.y.printedPoints, "back offset"))
    }
}

/// Measures on paper, in points. What cannot be printed is nil.
extension Length {
    /// Pixels mean nothing on paper, so only 0 may go without a unit.
    package var printedPoints: Double? {
        guard isPhysical || value == 0 else { return nil }
        let points = inPixels(dpi: Length.pointsPerInch, whole: 0)
        return abs(points) <= PrintSheet.pageSides.upperBound ? points : nil
    }

    package var printedDistance: Double? { printedPoints.flatMap { $0 < 0 ? nil : $0 } }
}

extension CardSize {
    package var printedPoints: Point? {
        guard let width = width.printedPoints, let height = height.printedPoints else { return nil }
        return min(width, height) >= PrintSheet.pageSides.lowerBound ? Point(width, height) : nil
    }
}
