import CardPressSupport

extension DrawList {
    /// How many times strips may be joined in pairs.
    private static let joinings = 2
    /// The buffers for a larger strip would not stay in the processor's cache.
    private static let mostJoinedPixels = 96_000

    /// As `strips`, with neighbours that show the same steps joined. Cards share those together or not at all, and a
    /// taller strip has fewer headers and code tables to pay for.
    package var joinedStrips: [Strip] {
        (0..<Self.joinings).reduce(strips) { strips, _ in joiningPairs(in: strips) }
    }

    private func joiningPairs(in strips: [Strip]) -> [Strip] {
        var result: [Strip] = []
        result.reserveCapacity(strips.count)
        for strip in strips {
            if let upper = result.last, canJoin(upper, strip) {
                result[result.count - 1] = upper.joined(to: strip)
            } else {
                result.append(strip)
            }
        }
        return result
    }

    /// A pair starts at a multiple of its own height, so cards pair their strips alike whatever lies above them.
    private func canJoin(_ upper: Strip, _ lower: Strip) -> Bool {
        let height = 2 * upper.rows.count
        return upper.rows.count == lower.rows.count
            && upper.rows.lowerBound.isMultiple(of: height)
            && height * width <= Self.mostJoinedPixels
            && upper.steps == lower.steps
    }
}

extension DrawList.Strip {
    fileprivate func joined(to lower: DrawList.Strip) -> DrawList.Strip {
        let both = Digest(combining: digest, lower.digest)
        return DrawList.Strip(
            rows: rows.lowerBound..<lower.rows.upperBound, steps: steps, digest: both, showsPattern: showsPattern)
    }
}
