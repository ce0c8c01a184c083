import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// What a comparison found, for people and for programs.
extension Comparison {
    private static let mostNamedCulprits = 6
    /// With two decimals, a smaller percentage would read as none at all.
    private static let smallestShownPercent = 0.005

    /// As in `1,807 pixels differ: text "cost": "2" → "3"`. With no changes to tell, it is as in
    /// `1,204 pixels differ (0.05%) in 310×42 at 495,1320, under text "cost"`.
    package var description: String {
        guard changes.isEmpty else { return "\(headline): \(changes.summary)" }
        guard hasSameSize, count > 0 else { return headline }

        let share = percent < Self.smallestShownPercent ? "<0.01" : percent.fixed(2)
        let size = "\(bounds.columns.count)×\(bounds.rows.count)"
        let corner = "\(bounds.columns.lowerBound),\(bounds.rows.lowerBound)"
        return "\(headline) (\(share)%) in \(size) at \(corner)\(culpritsClause)"
    }

    /// As in `1,807 pixels differ`.
    package var headline: String {
        guard hasSameSize else {
            let expectedSize = "\(expected.width)×\(expected.height)"
            let actualSize = "\(actual.width)×\(actual.height)"
            return "the size differs: expected \(expectedSize), got \(actualSize)"
        }
        return count > 0 ? "\(count.counted("pixel")) \(count == 1 ? "differs" : "differ")" : "no pixel differs"
    }

    /// The fields that `--json` gives a comparison.
    package var members: [JSON.Member] {
        let box = [bounds.columns.lowerBound, bounds.rows.lowerBound, bounds.columns.count, bounds.rows.count]
        return [
            JSON.Member("differingPixels", JSON(count)),
            JSON.Member("percent", JSON(percent)),
            JSON.Member("bounds", count > 0 ? box.json : JSON(.null)),
            JSON.Member("expectedSize", [expected.width, expected.height].json),
            JSON.Member("actualSize", [actual.width, actual.height].json),
            JSON.Member("elements", culprits.json),
        ]
    }

    private var culpritsClause: String {
        guard !culprits.isEmpty else { return "" }
        let names = culprits.prefix(Self.mostNamedCulprits).joined(separator: ", ")
        let unnamedCount = culprits.count - Self.mostNamedCulprits
        return unnamedCount > 0 ? ", under \(names) and \(unnamedCount) more" : ", under \(names)"
    }
}
