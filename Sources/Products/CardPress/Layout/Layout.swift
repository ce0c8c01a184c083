import CardFormats
import CardModel
import Geometry
import Raster
import Typesetting

/// One side of a card, settled: what to paint, and what became of each element.
package struct Layout: Sendable {
    package struct Placement: Sendable {
        package let kind: String
        package let id: String?
        /// Its place in the card's file, such as `elements[2]`.
        package let label: String
        /// As in `text "cost"`.
        package let title: String
        package let box: Box
        /// The pixels that it may have touched.
        package var ink: PixelRect = .empty
        package var text: (words: String, size: Double, lines: Int, fonts: [FontEntry], isCut: Bool)?
    }

    package let metrics: Metrics
    package let list: DrawList
    package let placements: [Placement]
    package let diagnostics: [Diagnostic]

    package var systemFonts: [String] {
        Set(placements.flatMap { $0.text?.fonts ?? [] }.filter { $0.source == .system }.map(\.names.postScript))
            .sorted()
    }
}
