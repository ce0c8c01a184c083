import CardPressRendering

/// A bitmap's pixels, for loops that cannot afford to check bounds. It is valid only inside `Bitmap.withPixels`.
struct BorrowedPixels {
    /// Red, green, blue and straight alpha.
    typealias Channels = SIMD4<UInt8>

    fileprivate let bytes: UnsafeRawBufferPointer
    fileprivate let width: Int

    /// The pixel in column `x` and row `y`, which must lie inside. The colour under zero alpha cannot be seen, so
    /// every clear pixel reads the same.
    subscript(x: Int, y: Int) -> Channels {
        let pixel = bytes.loadUnaligned(fromByteOffset: offset(x, y), as: Channels.self)
        return pixel.w == 0 ? .zero : pixel
    }

    /// The first `count` pixels of a row, as they are stored.
    func bytes(ofRow y: Int, count: Int) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(rebasing: bytes[offset(0, y)..<offset(count, y)])
    }

    private func offset(_ x: Int, _ y: Int) -> Int {
        (y &* width &+ x) &* MemoryLayout<Channels>.size
    }
}

extension Bitmap {
    func withPixels<Output>(_ body: (BorrowedPixels) -> Output) -> Output {
        precondition(rgba.count == width * height * Self.bytesPerPixel, "the bitmap's bytes do not fit its size")
        return rgba.withUnsafeBytes { body(BorrowedPixels(bytes: $0, width: width)) }
    }
}
