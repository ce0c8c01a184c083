import CardPressSupport

/// An element's claim on the room that is spare, or its part in what is lacking.
struct Share {
    let base: Double
    let weight: Double
    let limits: ClosedRange<Double>

    /// The sizes that fill `room` as far as the limits allow, by CSS Flexible Box Layout, section 9.7.
    /// Each round fixes those that have met a limit, and shares again among the rest.
    static func sizes(of shares: [Share], filling room: Double) -> [Double] {
        var sizes = shares.map { $0.base.clamped(to: $0.limits) }
        var open = shares.indices.filter { shares[$0].weight > 0 && shares[$0].base <= shares[$0].limits.upperBound }
        var firstFree: Double?

        while !open.isEmpty {
            var free = open.reduce(room - sizes.reduce(0, +)) { $0 + sizes[$1] - shares[$1].base }
            let weight = open.reduce(0) { $0 + shares[$1].weight }
            // Weights that come to less than 1 take only that part of the room.
            let part = (firstFree ?? free) * weight
            firstFree = firstFree ?? free
            if weight < 1, abs(part) < abs(free) { free = part }

            let wanted = open.map { shares[$0].base + free * (shares[$0].weight / weight) }
            var excess = 0.0
            for (index, size) in zip(open, wanted) {
                sizes[index] = size.clamped(to: shares[index].limits)
                excess += sizes[index] - size
            }
            guard abs(excess) > 0 else { break }

            // Those are fixed that met a limit on the side which prevails.
            open = zip(open, wanted).compactMap { index, size in
                let isFixed = excess > 0 ? sizes[index] > size : sizes[index] < size
                return isFixed ? nil : index
            }
        }
        return sizes
    }
}
