import CardPressCodecs
import CardPressColors
import CardPressPixels

extension BareJPEG {
    /// The second bytes of markers (ITU T.81, table B.1).
    private enum Marker {
        /// Baseline, extended and progressive. Few readers know the other kinds, such as arithmetic coding.
        static let commonFrames: ClosedRange<UInt8> = 0xC0...0xC2
        static let huffmanTables: UInt8 = 0xC4
        static let restarts: ClosedRange<UInt8> = 0xD0...0xD7
        static let end: UInt8 = 0xD9
        static let scan: UInt8 = 0xDA
        static let quantizationTables: UInt8 = 0xDB
        static let restartInterval: UInt8 = 0xDD
        static let jfif: UInt8 = 0xE0
        /// It says whether the channels are YCbCr, unless there is a JFIF marker.
        static let adobe: UInt8 = 0xEE
        static let metadata: ClosedRange<UInt8> = 0xE0...0xFE
        static let prefix: UInt8 = 0xFF
        static let size = 2
    }

    /// Nil for a file in inks, or one that is coded in an unusual way.
    package init?(_ file: [UInt8]) {
        guard let header = try? CodecShims.readJPEG(file, reduction: 1, into: nil),
            header.layout == .rgba || header.layout == .grey,
            let bytes = Self.stripped(file)
        else { return nil }

        let isGrey = header.layout == .grey
        let needsProfile = ColorTransform.needed(from: .icc(header.profile), layout: header.layout) != nil
        // A grey file may have a colour profile, which a reader would refuse.
        if needsProfile, isGrey, !header.profile.has("GRAY", at: Self.profileSpaceOffset) { return nil }
        self.init(bytes: bytes, isGrey: isGrey, profile: needsProfile ? header.profile : nil)
    }

    /// ICC.1, 7.2.6.
    private static let profileSpaceOffset = 16

    /// Only what decoding needs. Whatever follows the end is dropped too, since phones put more pictures there.
    private static func stripped(_ file: [UInt8]) -> [UInt8]? {
        guard let segments = segments(of: file) else { return nil }
        let markers = Set(segments.map(\.marker))
        guard markers.contains(Marker.huffmanTables) else { return nil }

        var bare = Array(file.prefix(Marker.size))
        for (marker, bytes) in segments {
            switch marker {
            case Marker.commonFrames, Marker.huffmanTables, Marker.quantizationTables, Marker.restartInterval,
                Marker.scan:
                bare += bytes
            case Marker.adobe where !markers.contains(Marker.jfif): bare += bytes
            case Marker.metadata: continue
            default: return nil
            }
        }
        return bare + [Marker.prefix, Marker.end]
    }

    /// Those between the markers for the start and the end. A scan's includes its coded data.
    private static func segments(of file: [UInt8]) -> [(marker: UInt8, bytes: ArraySlice<UInt8>)]? {
        var segments: [(marker: UInt8, bytes: ArraySlice<UInt8>)] = []
        var start = Marker.size
        while start + 1 < file.count, file[start] == Marker.prefix {
            let marker = file[start + 1]
            if marker == Marker.end { return segments }
            guard let length = file.number(at: start + Marker.size, size: 2) else { return nil }

            var end = min(start + Marker.size + length, file.count)
            if marker == Marker.scan { end = endOfCodedData(in: file, from: end) }
            segments.append((marker, file[start..<end]))
            start = end
        }
        return nil
    }

    /// Within the data, a prefix is followed by zero or starts a restart marker.
    private static func endOfCodedData(in file: [UInt8], from start: Int) -> Int {
        file.indices.dropLast().dropFirst(start).first { index in
            file[index] == Marker.prefix && file[index + 1] != 0 && !Marker.restarts.contains(file[index + 1])
        } ?? file.count
    }
}
