import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve

/// Lays out a group: its panel, and its children over that.
struct GroupLayout: ContentLayout {
    private let children: Children
    private let panel: PanelLayout
    private let clips: Bool
    private let source: ElementSource
    private let context: LayoutContext

    init(_ element: ResolvedElement, isInStack: Bool, context: LayoutContext) throws {
        let group = element.keys
        let hasAutoHeight = group.transform.size?.y.isAuto ?? isInStack
        let owner = Container.Owner.group(givesWay: hasAutoHeight || group.grow > 0)
        let most = group.maxSize.y
        let mostHeight = most.isAuto || most.unit == .percent ? .infinity : context.units.distance(most)
        children = Children(
            element.children, of: owner, keys: group, direction: element.direction, mostHeight: mostHeight,
            context: context)
        panel = try PanelLayout(of: group, border: group.border, units: context.units)
        clips = group.clip
        source = element.source
        self.context = context
    }

    var hasText: Bool { children.hasText }
    var wraps: Bool { true }
    var paddingSize: Point { children.padding.size }

    func naturalWidth(height: Double?, textScale: Double) -> Double {
        children.naturalWidth(height: height, textScale: textScale)
    }

    func leastWidth(textScale: Double) -> Double {
        children.leastWidth(textScale: textScale)
    }

    func naturalHeight(width: Double, textScale: Double) -> Double {
        children.naturalHeight(width: width, textScale: textScale)
    }

    func leastHeight(width: Double) -> Double {
        children.leastHeight(width: width)
    }

    func cutWidth() -> Double {
        children.cutWidth()
    }

    func cutHeight(width: Double) -> Double {
        children.cutHeight(width: width)
    }

    func baseline(in allocation: Allocation) -> Double? {
        children.baseline(in: allocation)
    }

    func place(in allocation: Allocation, diagnostics: inout [Diagnostic]) -> PlacedContent {
        var content = children.place(in: allocation, diagnostics: &diagnostics) {
            source.diagnostic(.warning, $0, key: Arrangement.keys.stack)
        }
        if clips {
            let outline = panel.outline(in: allocation.size)
            if hasText, content.spills.isEmpty, outline.cutsCorners {
                content.spills = [children.spillOfUnplaced(in: content.nodes)]
            }
            content.spills.reportLosses(outside: outline, "out of \(source.title)", of: context.face, to: &diagnostics)
            content.nodes = [panel.clipping(content.nodes, in: allocation.size)]
        } else {
            content.nodes = panel.nodes(in: allocation.size) + content.nodes
        }
        return content
    }
}
