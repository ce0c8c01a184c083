/// Which face of a font file is meant.
struct FaceIndex {
    /// The font in a collection, from 0.
    var font = 0
    /// The named instance of a variable font, from 1. Its default is 0.
    var instance = 0
}

/// FreeType and Fontconfig hold both numbers in one, with the instance above the font.
extension FaceIndex {
    private static let instanceShift = 16
    private static let fontMask = 0xFFFF

    init(packed: Int) {
        self.init(font: packed & Self.fontMask, instance: packed >> Self.instanceShift)
    }

    var packed: Int { instance << Self.instanceShift | font }
}
