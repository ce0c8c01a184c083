import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressSupport

/// All that painting knows of a card. Equal digests mean equal pixels.
package struct DrawList: Sendable {
    /// Its top left pixel is (0, 0).
    package let canvas: PixelRect
    package let background: Pixel
    /// The items that touch the canvas, from the bottom one to the top one.
    package let items: [DrawItem]
    /// The same items, in the form that strips refer to.
    let tree: DrawTree

    package init(canvas: PixelRect, background: Pixel, items: [DrawItem]) {
        self.canvas = canvas
        self.background = background
        self.items = items.filter { !$0.bounds.clipped(to: canvas).isEmpty }
        tree = DrawTree(self.items, on: canvas)
    }

    package var width: Int { canvas.columns.count }
    package var height: Int { canvas.rows.count }

    package var digest: Digest { Digest(combining: width, height, Int(background), items) }

    /// False when some pixel may be transparent.
    package var isOpaque: Bool {
        var isOpaque = background.isOpaque
        for item in items {
            if case .clip = item.action {
                isOpaque = false
            } else if !isOpaque {
                isOpaque = item.opaqueRect?.contains(canvas.rect) ?? false
            }
        }
        return isOpaque
    }
}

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

    /// What is made into one layer. A shadow or a blur is a leaf, since it mixes what many strips show.
    struct Leaf: Sendable {
        enum Action: Sendable {
            case fill(Figure, Brush)
            case clip(Figure)
            /// It changes all that its group has painted so far.
            case filter(ColorFilter)
            case shadow([DrawItem], deviation: Double, color: Pixel)
            case blur([DrawItem], deviation: Double)

            /// False if it only changes what is there already.
            var addsPaint: Bool {
                switch self {
                case .fill, .shadow, .blur: true
                case .clip, .filter: false
                }
            }
        }

        let action: Action
        /// The part of the canvas that it may change, which is never empty.
        let area: PixelRect
        /// The rows of `area` that the masks around it may let through. There is at least one.
        let shownRows: Range<Int>
        let digest: Digest
        let showsPattern: Bool
        /// The index of the draw list's item that it is, or that it lies inside.
        let itemIndex: Int
        /// Where it hides all that was painted before it. No leaf in a group does.
        let hiddenRect: Rect?
    }

    struct Group: Sendable {
        /// They hold the `shownRows` of all that is inside it. There is at least one.
        let shownRows: Range<Int>
        let compositing: Compositing
        /// The number of the group around it.
        let parent: Int?
    }

    /// Where in the tree an item goes.
    private struct Place {
        let itemIndex: Int
        var group: Int?
        /// The part of the canvas in which it may show.
        var window: PixelRect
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
            add(items[index], at: Place(itemIndex: index, window: canvas))
        }
    }

    private mutating func add(_ item: DrawItem, at outer: Place) {
        var place = outer
        place.window = item.bounds.clipped(to: outer.window)
        guard !place.window.isEmpty else { return }

        switch item.action {
        case .fill(let figure, let brush):
            addLeaf(.fill(figure, brush), for: item, at: place)
        case .clip(let figure, _):
            addLeaf(.clip(figure), for: item, at: place)
        case .shadow(let items, let deviation, let color):
            let casters = items.omittingCovered(margin: 2 * BlurGrid.reduction(for: deviation))
            let digest = DrawItem(.shadow(casters, deviation: deviation, color: color)).digest
            addLeaf(.shadow(casters, deviation: deviation, color: color), for: item, digest: digest, at: place)
        case .blur(let items, let deviation):
            addLeaf(.blur(items, deviation: deviation), for: item, at: place)
        case .group(let items, let opacity):
            addGroup(of: items, .over(opacity: opacity), at: place)
        case .blend(let items, let mode, let opacity):
            addGroup(of: items, .blend(mode, opacity: opacity), at: place)
        case .passThrough(let items):
            addGroup(of: items, .passThrough, at: place)
        case .filter(let items, let filters):
            addGroup(of: items, .over(opacity: .max), at: place) { tree, inside in
                // A filter leaves clear pixels clear, so its digest needs no bounds, and stays the same as its group grows.
                for filter in filters {
                    tree.addLeaf(.filter(filter), for: item, digest: filter.digest, at: inside)
                }
            }
        case .mask(let items, let mask):
            addGroup(of: items, .over(opacity: .max), at: place) { tree, inside in
                tree.addGroup(of: mask, .mask, at: inside)
            }
        }
    }

    /// `finish` adds what comes after the items, inside the group.
    private mutating func addGroup(
        of items: [DrawItem],
        _ compositing: Compositing,
        at place: Place,
        finish: (inout DrawTree, _ inside: Place) -> Void = { _, _ in }
    ) {
        let number = groups.count
        groups.append(Group(shownRows: place.window.rows, compositing: compositing, parent: place.group))
        var inside = place
        inside.group = number

        steps.append(.beginGroup(number))
        for item in items {
            add(item, at: inside)
        }
        finish(&self, inside)
        steps.append(.endGroup(number))
    }

    private mutating func addLeaf(_ action: Leaf.Action, for item: DrawItem, digest: Digest? = nil, at place: Place) {
        steps.append(.leaf(leaves.count))
        leaves.append(
            Leaf(
                action: action,
                area: item.bounds.clipped(to: canvas),
                shownRows: place.window.rows,
                digest: digest ?? item.digest,
                showsPattern: action.addsPaint && item.showsPattern,
                itemIndex: place.itemIndex,
                hiddenRect: place.group == nil ? item.opaqueRect : nil))
    }
}

/// How a group's paint meets what was painted before it.
enum Compositing: Sendable, Equatable {
    case over(opacity: UInt8)
    case blend(BlendMode, opacity: UInt8)
    /// It is not seen itself. Its alpha lets through what the group around it has painted, which it is the last of.
    case mask
    /// It has no sheet of its own, so each of its layers meets the backdrop directly.
    case passThrough

    func add(to digest: inout Digest.Builder) {
        switch self {
        case .over(let opacity): digest.add(Int(opacity))
        case .blend(let mode, let opacity): digest.add(Digest(combining: mode.rawValue, Int(opacity)))
        case .mask: digest.add("mask")
        case .passThrough: digest.add("pass through")
        }
    }
}
