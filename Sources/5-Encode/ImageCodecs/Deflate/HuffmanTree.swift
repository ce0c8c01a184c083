/// Huffman's tree for deflate's symbols, in which a symbol's depth is the length of its code.
struct HuffmanTree {
    /// A symbol and its weight in one number, which sorts quickly: by weight, and then by symbol.
    private struct Leaf {
        private static let symbolBits = 9

        let key: Int

        init(symbol: Int, weight: Int) {
            key = weight << Self.symbolBits | symbol
        }

        var symbol: Int { key & ((1 << Self.symbolBits) - 1) }
        var weight: Int { key >> Self.symbolBits }
    }

    /// A symbol that was counted once weighs this much, so that one that was never seen can weigh less.
    private static let weightPerCount = 4

    /// From the lightest to the heaviest.
    private let leaves: [Leaf]
    /// By node: first the leaves, then the branches in the order in which they were made. The last is the root.
    private let depths: [Int]

    /// The length of each symbol's code, at most `HuffmanCode.longest`. Every symbol gets one, since the sample
    /// that was counted may have missed it.
    static func codeLengths(counts: [Int]) -> [Int] {
        // Making the rarest symbols heavier flattens the tree. The first try is about what the longest code is worth.
        let totalWeight = counts.reduce(0, +) * weightPerCount
        var leastWeight = 1 + (totalWeight >> HuffmanCode.longest)
        while true {
            let tree = HuffmanTree(counts: counts, leastWeight: leastWeight)
            if tree.height <= HuffmanCode.longest { return tree.depthsBySymbol }
            leastWeight *= 2
        }
    }

    private init(counts: [Int], leastWeight: Int) {
        var leaves = counts.indices.map { symbol in
            Leaf(symbol: symbol, weight: max(leastWeight, counts[symbol] * Self.weightPerCount))
        }
        leaves.sort { $0.key < $1.key }
        self.leaves = leaves

        let parents = Self.parents(joining: leaves)
        var depths = [Int](repeating: 0, count: parents.count)
        for node in parents.indices.dropLast().reversed() {
            depths[node] = depths[parents[node]] + 1
        }
        self.depths = depths
    }

    /// No leaf lies deeper than the lightest.
    private var height: Int { depths[0] }

    private var depthsBySymbol: [Int] {
        var result = [Int](repeating: 0, count: leaves.count)
        for (node, leaf) in leaves.enumerated() {
            result[leaf.symbol] = depths[node]
        }
        return result
    }

    /// Joins the two lightest nodes until one is left, and returns the parent of each node. Branches are made in
    /// order of weight, so the lightest node is always the next leaf or the next branch.
    private static func parents(joining leaves: [Leaf]) -> [Int] {
        let nodeCount = 2 * leaves.count - 1
        var weights = leaves.map { $0.weight }
        var parents = [Int](repeating: 0, count: nodeCount)
        var nextLeaf = 0
        var nextBranch = leaves.count

        for parent in leaves.count..<nodeCount {
            var weight = 0
            for _ in 0..<2 {
                let hasLeaf = nextLeaf < leaves.count
                let hasBranch = nextBranch < parent
                let child: Int
                if hasLeaf, !hasBranch || weights[nextLeaf] <= weights[nextBranch] {
                    child = nextLeaf
                    nextLeaf += 1
                } else {
                    child = nextBranch
                    nextBranch += 1
                }
                weight += weights[child]
                parents[child] = parent
            }
            weights.append(weight)
        }
        return parents
    }
}
