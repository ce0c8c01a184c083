import CardPressGeometry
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
                isOpaque = item.hides(canvas)
            }
        }
        return isOpaque
    }
}
