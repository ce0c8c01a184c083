import CardPressDrawing
import CardPressGeometry

/// Guesses which elements of a card made its pixels change.
///
/// Changed pixels usually lie in several elements' boxes: a word, its panel, the backdrop. Each cluster of them is put
/// down to the smallest element that holds it, since a larger one would have changed more.
struct Blame {
    /// An element holds a cluster if this percentage of the samples lies in it.
    private static let leastHeldPercent = 98
    /// What is blamed for a pixel that lies in no element.
    private static let background = "the background"

    private let suspects: SuspectGrid
    /// How many changed pixels are put down to each title.
    private var pixelCounts: [String: Int] = [:]

    init(for clusters: [Cluster], in drawing: CardDrawing) {
        // From the top of the card down, so that of two equal ones the upper is blamed.
        let all = drawing.elements.reversed().flatMap { Suspect.all(for: $0, scale: drawing.canvas.scale) }
        suspects = SuspectGrid(all, over: drawing.canvas.pixels.rect.size)
        for cluster in clusters {
            add(cluster)
        }
    }

    /// The titles of the elements, the most changed first and then by name.
    var culprits: [String] {
        let ranked = pixelCounts.sorted { first, second in
            first.value == second.value ? first.key < second.key : first.value > second.value
        }
        return ranked.map(\.key)
    }

    private mutating func add(_ cluster: Cluster) {
        if let holder = holder(of: cluster) {
            pixelCounts[holder.title, default: 0] += cluster.pixelCount
            return
        }

        // No one element holds it, so each sample is blamed apart, and stands for its share of the pixels.
        let share = max(1, cluster.pixelCount / cluster.samples.count)
        for sample in cluster.samples {
            let holder = suspects.smallest(near: [sample]) { $0.contains(sample) }
            pixelCounts[holder?.title ?? Self.background, default: 0] += share
        }
    }

    private func holder(of cluster: Cluster) -> Suspect? {
        let samples = cluster.samples
        let mostMisses = samples.count * (100 - Self.leastHeldPercent) / 100
        // Whatever misses no more than that has one of these samples.
        return suspects.smallest(near: samples.prefix(mostMisses + 1)) { reach in
            samples.lazy.filter { !reach.contains($0) }.dropFirst(mostMisses).isEmpty
        }
    }
}
