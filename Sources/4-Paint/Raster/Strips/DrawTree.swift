import Geometry
import Pixels
import Support

/// A draw list's items at every depth, numbered in painting order, less those that miss the canvas.
///
/// The tree is written out as a list of steps, with a group's steps between its beginning and its end, as brackets
/// hold a nested list. So a strip's own tree is just some of those steps, and a group costs it no allocation.
struct DrawTree: Sendable {
    /// Each number is an index into `leaves` or `groups`.
    enum Step: Sendable, Equatable {
        case leaf(Int)
        case beginGroup(Int)
        case endGroup(Int)
    }

    /// An item that is made into one layer. A shadow is a leaf, since its blur mixes what many strips show.
    struct Leaf: Sendable {
        enum Action: Sendable {
            case fill(Figure, Brush)
            case clip(Figure)
            case shadow([DrawItem], deviation: Double, color: Pixel)
        }

        let action: Action
        /// The part of the canvas that it may change, which is never empty.
        let area: PixelRect
        let digest: Digest
        let showsPicture: Bool
        /// The index of the draw list's item that it is, or that it lies inside.
        let itemIndex: Int
        /// Where it hides all that was painted before it. No leaf in a group does.
        let hiddenRect: Rect?
    }

    struct Group: Sendable {
        /// The part of the canvas that its leaves may change, which is never empty.
        let area: PixelRect
        let opacity: UInt8
    }

    private(set) var steps: [Step] = []
    private(set) var leaves: [Leaf] = []
    private(set) var groups: [Group] = []
    private let canvas: PixelRect

    init(_ items: [DrawItem], on canvas: PixelRect) {
        self.canvas = canvas
        steps.reserveCapacity(items.count)
        leaves.reserveCapacity(items.count)
        for index in items.indices {
            add(items[index], itemIndex: index, isInGroup: false)
        }
    }

    private mutating func add(_ item: DrawItem, itemIndex: Int, isInGroup: Bool) {
        let area = item.bounds.clipped(to: canvas)
        guard !area.isEmpty else { return }

        func addLeaf(_ action: Leaf.Action) {
            let leaf = Leaf(
                action: action,
                area: area,
                digest: item.digest,
                showsPicture: item.showsPicture,
                itemIndex: itemIndex,
                hiddenRect: isInGroup ? nil : item.opaqueRect)
            steps.append(.leaf(leaves.count))
            leaves.append(leaf)
        }

        switch item.action {
        case .fill(let figure, let brush):
            addLeaf(.fill(figure, brush))
        case .clip(let figure, _):
            addLeaf(.clip(figure))
        case .shadow(let items, let deviation, let color):
            addLeaf(.shadow(items, deviation: deviation, color: color))
        case .group(let children, let opacity):
            let number = groups.count
            groups.append(Group(area: area, opacity: opacity))
            steps.append(.beginGroup(number))
            for child in children {
                add(child, itemIndex: itemIndex, isInGroup: true)
            }
            steps.append(.endGroup(number))
        }
    }
}
