import CardPressGeometry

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
