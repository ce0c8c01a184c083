import CardPressEncoders
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressScene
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
        /// 11 × 17 inches.
        case tabloid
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
    /// If the deck takes one side, only the pages of that side are made, for feeding by hand.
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
    /// Prints the backs among the fronts on paper that is printed on one side, where they are otherwise left out.
    public var mixesBacksIn: Bool = false
    /// Draws a hairline along the outline of each card.
    public var drawsCutLines: Bool = false
    /// From 1 to 100. With one, the pictures that have to be coded are JPEG. Without, only a JPEG stays one.
    public var quality: Int?
    /// Makes each card one picture, under those of its texts that are opaque and uncovered.
    public var flattens: Bool = false
    /// The path of a press's ICC profile. With one, the file is PDF/X-1a:2003 in CMYK. It needs `.card` paper, and flattens.
    public var cmykProfile: String?
    /// With a profile, a card fails if its four inks add up to more than this many per cent anywhere.
    public var maxInk: Int?

    /// What `maxInk` can be.
    public static let inkLimits: ClosedRange<Int> = 1...400

    /// Makes the options.
    public init(paper: Paper = .a4, duplex: Duplex? = nil) {
        self.paper = paper
        self.duplex = duplex
    }

    /// Throws `CardError` if a value cannot be printed, as making the PDF would.
    public func validate() throws {
        func require(_ name: String, isPrintable: Bool) throws {
            guard !isPrintable else { return }
            throw CardError(.invalidOption, "the \(name) cannot be printed", hint: "give it in millimetres or inches")
        }

        try require("paper", isPrintable: paper == .card || paper.size?.printedPoints != nil)
        try require("card size", isPrintable: cardSize == nil || cardSize?.printedPoints != nil)
        try require("margin", isPrintable: margin.printedPoints != nil && margin.value >= 0)
        try require("gap", isPrintable: gap.printedPoints != nil && gap.value >= 0)
        try require("back offset", isPrintable: backOffset.x.printedPoints != nil && backOffset.y.printedPoints != nil)
        if let maxInk, !Self.inkLimits.contains(maxInk) {
            throw CardError(.invalidOption, "the limit on ink cannot be \(maxInk)%", hint: "give one from 1 to 400")
        }
        try CardError.wrapping { try quality.map(PictureFormat.jpeg)?.validate() }
    }

    /// It throws if one option rules out another.
    func requireAgreement() throws {
        func refuse(_ cause: String, hint: String = "leave one of them out", if isWrong: Bool) throws {
            if isWrong { throw Failure(.invalidOption, cause, hint: hint) }
        }

        let cardPaper = OptionName.paper.set(to: "card")
        try refuse("\(OptionName.folds) cannot go with \(OptionName.duplex)", if: folds && duplex != nil)
        try refuse("\(OptionName.folds) cannot go with \(cardPaper)", if: folds && isOneCardAPage)
        try refuse(
            "\(OptionName.cmykProfile) is for a print shop's pages", hint: "add \(cardPaper)",
            if: cmykProfile != nil && !isOneCardAPage)
        try refuse(
            "\(OptionName.maxInk) needs a press's inks", hint: "add \(OptionName.cmykProfile)",
            if: maxInk != nil && cmykProfile == nil)
        try refuse(
            "\(OptionName.putsBacksFirst) needs pages of backs", hint: "add \(cardPaper) or \(OptionName.duplex)",
            if: putsBacksFirst && !isOneCardAPage && duplex == nil)
    }
}

/// What valid options come to on paper. Lengths are in points.
extension PrintOptions {
    var isOneCardAPage: Bool { paper == .card }

    /// Whether each back has its place by its front, so that both sides are needed.
    var pairsSides: Bool { duplex != nil || folds }

    var leavesBacksOut: Bool { !pairsSides && !isOneCardAPage && !mixesBacksIn }

    var printedGap: Double { gap.printedPoints ?? 0 }

    var printedBackOffset: Point { Point(backOffset.x.printedPoints ?? 0, backOffset.y.printedPoints ?? 0) }

    /// Of the trimmed card.
    func printedSize(of metrics: CardMetrics) -> Point {
        let natural = metrics.exactSize / metrics.dpi * Length.pointsPerInch
        guard let wanted = cardSize?.printedPoints else { return natural }

        // The frame is turned to lie as the card does.
        let frame = wanted.isLandscape == natural.isLandscape ? wanted : wanted.turned
        return natural * (frame / natural).min()
    }

    /// `card` is the size of a card with its bleed. It throws if the paper is too small for one.
    func imposition(for card: Point) throws -> Imposition {
        let cell = folds ? card * [2, 1] : card
        guard let paper = paper.size?.printedPoints else {
            return try Imposition(cell: cell, paper: cell, margin: 0, gap: 0)
        }
        return try Imposition(cell: cell, paper: paper, margin: margin.printedPoints ?? 0, gap: printedGap)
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
        case .tabloid: CardSize(width: .inches(11), height: .inches(17))
        case .size(let size): size
        case .card: nil
        }
    }
}

/// Measures on paper, in points. What cannot be printed is nil.
extension Length {
    /// Pixels mean nothing on paper, so only 0 may go without a unit.
    fileprivate var printedPoints: Double? {
        guard isPhysical || value == 0 else { return nil }
        let points = inPixels(dpi: Length.pointsPerInch, whole: 0)
        return abs(points) <= PrintSheet.pageSides.upperBound ? points : nil
    }
}

extension CardSize {
    fileprivate var printedPoints: Point? {
        guard let width = width.printedPoints, let height = height.printedPoints else { return nil }
        return min(width, height) >= PrintSheet.pageSides.lowerBound ? Point(width, height) : nil
    }
}
