import CardPressPixels

/// The memory that one thread paints rows with. Each buffer is as wide as the canvas.
final class RowBuffers {
    private static let bufferCount = 3

    let width: Int
    /// A shader's pixels, before they are blended.
    let shaded: PixelPointer
    /// What a group's layers are painted on.
    let sheet: PixelPointer
    /// How much of each pixel is covered.
    let mask: UnsafeMutablePointer<UInt8>
    /// For the layers of a group, which must leave its sheet to it.
    private(set) lazy var inner: RowBuffers = RowBuffers(width: width)

    init(width: Int) {
        self.width = width
        // One allocation holds them all.
        shaded = .allocate(capacity: Self.bufferCount * width)
        sheet = shaded + width
        mask = UnsafeMutableRawPointer(sheet + width).bindMemory(to: UInt8.self, capacity: width)
    }

    deinit {
        shaded.deallocate()
    }
}
