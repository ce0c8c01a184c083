import CardPressGeometry
import CardPressPixels

/// Pixels, and the map that leads to them from some other space, such as the canvas or a picture at full size.
struct MappedPixmap {
    let pixmap: Pixmap
    let map: Affine

    var byteCount: Int { pixmap.count * Pixmap.bytesPerPixel }
}
