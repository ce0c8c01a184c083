import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// Leaves whose layers are held in memory together. A group is laid down as one, so its leaves share a batch.
struct LayerBatch {
    private let tree: DrawTree
    /// For each leaf of the tree, its index in this batch if it is there.
    private let indices: [Int?]

    /// `leaves` are numbers in the tree, in painting order.
    init(_ leaves: [Int], of tree: DrawTree) {
        self.tree = tree
        var indices = [Int?](repeating: nil, count: tree.leaves.count)
        for (index, number) in leaves.enumerated() {
            indices[number] = index
        }
        self.indices = indices
    }

    /// The indices in this batch of the leaves that the strip needs, in painting order.
    func needs(of strip: DrawList.Strip) -> [Int] {
        strip.steps.compactMap { step in
            guard case .leaf(let number) = step else { return nil }
            return indices[number]
        }
    }

    /// Puts `layers`, one for each of the strip's `needs`, into the strip's groups.
    func nest(_ layers: [Layer], for strip: DrawList.Strip) -> [Layer] {
        var remaining = layers.makeIterator()
        var current = OpenGroup()
        var enclosing: [OpenGroup] = []

        for step in strip.steps {
            switch step {
            case .leaf(let number):
                guard indices[number] != nil, let layer = remaining.next() else { continue }
                current.add(layer, over: tree.leaves[number].area)
            case .beginGroup:
                enclosing.append(current)
                current = OpenGroup()
            case .endGroup(let number):
                let group = current
                current = enclosing.removeLast()
                // A group that belongs to another batch has no layers here.
                guard !group.layers.isEmpty else { continue }
                let compositing = tree.groups[number].compositing
                // A mask also erases all that lies beyond it.
                let area = compositing == .mask ? group.area.union(current.area) : group.area
                current.add(.group(GroupLayer(layers: group.layers, compositing: compositing, area: area)), over: area)
            }
        }
        return current.layers
    }
}

/// The layers of a group whose end has not been reached yet.
private struct OpenGroup {
    private(set) var layers: [Layer] = []
    /// Only what these layers touch, which may be much less than the whole group does.
    private(set) var area = PixelRect.empty

    mutating func add(_ layer: Layer, over layerArea: PixelRect) {
        layers.append(layer)
        area = area.union(layerArea)
    }
}

/// Divides the leaves that some strips need into runs whose layers fit in a budget of memory.
struct LayerBatchPlanner {
    /// Roughly what a coverage holds for each row and column of its area.
    private static let bytesPerEdgePixel = 64
    /// Roughly what each piece of a figure adds for each row.
    private static let bytesPerPieceRow = 16
    /// More than any budget, and small enough that sums of it cannot overflow.
    private static let mostPictureBytes = 1 << 40

    let tree: DrawTree
    /// In bytes.
    let budget: Int
    /// The pictures counted so far, each at a size.
    private(set) var countedPictures: Set<Digest> = []

    /// The numbers of each batch's leaves. There is at least one batch, and an item too large for any has its own.
    mutating func plan(for strips: [DrawList.Strip]) -> [[Int]] {
        var batches: [[Int]] = []
        var batch: [Int] = []
        var batchBytes = 0

        for leaves in leavesByItem(neededBy: strips) {
            let bytes = leaves.reduce(0) { $0 + footprint(of: tree.leaves[$1]) }
            if batchBytes > 0, batchBytes + bytes > budget {
                batches.append(batch)
                batch = []
                batchBytes = 0
            }
            batch += leaves
            batchBytes += bytes
        }
        return batches + [batch]
    }

    /// The needed leaves in painting order, with those of one top-level item together.
    private func leavesByItem(neededBy strips: [DrawList.Strip]) -> [ArraySlice<Int>] {
        var isNeeded = [Bool](repeating: false, count: tree.leaves.count)
        for strip in strips {
            for case .leaf(let number) in strip.steps {
                isNeeded[number] = true
            }
        }

        var runs: [ArraySlice<Int>] = []
        var remaining = tree.leaves.indices.filter { isNeeded[$0] }[...]
        while let first = remaining.first {
            let itemIndex = tree.leaves[first].itemIndex
            let run = remaining.prefix { tree.leaves[$0].itemIndex == itemIndex }
            runs.append(run)
            remaining = remaining.dropFirst(run.count)
        }
        return runs
    }

    /// Roughly the bytes that a leaf's layer holds.
    private mutating func footprint(of leaf: DrawTree.Leaf) -> Int {
        let area = leaf.area
        let coverageBytes = (area.rows.count + area.columns.count) * Self.bytesPerEdgePixel
        switch leaf.action {
        case .fill(_, .picture(let picture, let map)):
            return coverageBytes + footprint(of: picture, placedBy: map)
        case .fill(let figure, _) where Coverage.prefersMask(for: figure, within: area):
            return area.area
        case .fill(let figure, _):
            return coverageBytes + figure.pieces.count * area.rows.count * Self.bytesPerPieceRow
        case .clip, .filter:
            return coverageBytes
        case .shadow, .blur:
            return coverageBytes + area.area * Pixmap.bytesPerPixel
        }
    }

    /// Layers share a picture that is not shrunk and that the cache keeps, so it counts once.
    private mutating func footprint(of picture: Picture, placedBy map: Affine) -> Int {
        let heldSize = (picture.size * pointwiseMin(map.scale, .one)).rounded(.up)
        let key = Digest(combining: picture.digest, heldSize)
        let isFirstUse = countedPictures.insert(key).inserted
        let isShared = heldSize == picture.size && picture.decodedBytes <= Painter.largeCacheBytes
        guard isFirstUse || !isShared else { return 0 }
        let bytes = heldSize.x * heldSize.y * Double(Pixmap.bytesPerPixel)
        return Int(bytes, within: 0...Self.mostPictureBytes)
    }
}
