import CardPressColors

extension ImageFile {
    /// Whether it is a JPEG that looks right to a decoder which knows nothing of EXIF, profiles or inks.
    /// `bytes` are those that were probed.
    package func isPlainJPEG(_ bytes: [UInt8]) -> Bool {
        guard format == .jpeg, orientation == .upright,
            let header = try? CodecShims.readJPEG(bytes, reduction: 1, into: nil)
        else { return false }
        return [.rgba, .grey].contains(header.layout)
            && ColorProfile(.icc(header.profile), layout: header.layout) == nil
    }
}
