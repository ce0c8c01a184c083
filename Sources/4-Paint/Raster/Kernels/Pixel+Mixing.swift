import CardPressPixels

extension Pixel {
    /// `share` parts in 255 of this pixel, and the rest of `other`. Two opaque pixels give an opaque one.
    @inline(__always)
    func mixed(with other: Pixel, keeping share: UInt32) -> Pixel {
        scaled(by: share) &+ other.scaled(by: 255 &- share)
    }
}
