internal import CardPressCMinizip
import CardPressSupport
import CardPressTextFormats

/// Gathers what one XML part of a workbook says, tag by tag.
protocol XMLPart {
    /// Whether the names of its elements and attributes keep their prefixes.
    static var keepsPrefixes: Bool { get }

    mutating func take(_ event: XMLEvent)
}

extension XMLPart {
    static var keepsPrefixes: Bool { false }
}

/// A workbook's zip file in memory, read through minizip.
final class ZipArchive {
    private static let chunkSize = 64 << 10
    /// minizip's code for comparing names whatever their letter case.
    private static let ignoringCase: Int32 = 2
    private static let tooLarge = Limit.fileTooLarge("the unpacked workbook")

    private let zip: unzFile
    /// minizip points at it without owning it.
    private let stream: BlobStream
    /// The bytes that may still be unpacked.
    private var allowance = Limit.fileBytes

    /// Nil when the bytes are not a zip file.
    init?(_ blob: Blob) {
        let stream = BlobStream(blob)
        var callbacks = stream.callbacks
        guard let zip = withExtendedLifetime(stream, { unzOpen2_64("", &callbacks) }) else { return nil }
        self.zip = zip
        self.stream = stream
    }

    deinit {
        unzClose(zip)
    }

    /// Returns `empty` once it has taken every tag of the part at `path`, or nil when there is no such part.
    func read<Part: XMLPart>(_ path: String, into empty: Part) throws -> Part? {
        guard unzLocateFile(zip, path, Self.ignoringCase) == UNZ_OK else { return nil }
        var info = unz_file_info64()
        unzGetCurrentFileInfo64(zip, &info, nil, 0, nil, 0, nil, 0)
        guard info.uncompressed_size <= allowance else { throw Self.tooLarge }

        let damaged = Failure(.invalidData, "the workbook is damaged (in \(path))", hint: "save it again")
        var part = empty
        guard unzOpenCurrentFile(zip) == UNZ_OK,
            let reader = XMLReader(keepsPrefixes: Part.keepsPrefixes, handle: { part.take($0) })
        else { throw damaged }

        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: Self.chunkSize, alignment: 1)
        defer { buffer.deallocate() }
        var count: Int
        repeat {
            count = Int(unzReadCurrentFile(zip, buffer.baseAddress, UInt32(buffer.count)))
            guard count >= 0, (try? reader.read(.init(rebasing: buffer[..<count]), isLast: count == 0)) != nil else {
                throw damaged
            }
            allowance -= count
            guard allowance >= 0 else { throw Self.tooLarge }
        } while count > 0

        // Closing is what compares the checksum.
        guard unzCloseCurrentFile(zip) == UNZ_OK else { throw damaged }
        return part
    }

    /// Those of the part at `path`. They are empty when the file has none.
    func relationships(of path: String) throws -> RelationshipsPart {
        let empty = RelationshipsPart(of: path)
        return try read(empty.path, into: empty) ?? empty
    }
}

/// A blob in the guise of an open file, for minizip's I/O callbacks.
private final class BlobStream {
    private let blob: Blob
    /// As in a file, it may lie beyond the end. It is never negative.
    private var offset = 0

    init(_ blob: Blob) {
        self.blob = blob
    }

    var callbacks: zlib_filefunc64_def {
        zlib_filefunc64_def(
            zopen64_file: { stream, _, _ in stream },
            zread_file: { stream, _, buffer, size in
                let destination = UnsafeMutableRawBufferPointer(start: buffer, count: Int(clamping: size))
                return uLong(BlobStream.at(stream)?.read(into: destination) ?? 0)
            },
            zwrite_file: { _, _, _, _ in 0 },
            ztell64_file: { stream, _ in ZPOS64_T(BlobStream.at(stream)?.offset ?? 0) },
            zseek64_file: { stream, _, distance, origin in
                BlobStream.at(stream)?.seek(Int(truncatingIfNeeded: distance), from: origin) == true ? 0 : -1
            },
            zclose_file: { _, _ in 0 },
            zerror_file: { _, _ in 0 },
            opaque: Unmanaged.passUnretained(self).toOpaque())
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> BlobStream? {
        pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    /// Returns the number of bytes read.
    private func read(into destination: UnsafeMutableRawBufferPointer) -> Int {
        guard offset < blob.bytes.count else { return 0 }

        let source = UnsafeBufferPointer(rebasing: blob.bytes[offset...].prefix(destination.count))
        destination.copyMemory(from: UnsafeRawBufferPointer(source))
        blob.passed(from: offset, to: offset + source.count)
        offset += source.count
        return source.count
    }

    /// False for a place that no file has. The distance comes from the zip file, so it may be anything.
    private func seek(_ distance: Int, from origin: Int32) -> Bool {
        let base =
            switch origin {
            case ZLIB_FILEFUNC_SEEK_CUR: offset
            case ZLIB_FILEFUNC_SEEK_END: blob.bytes.count
            default: 0
            }

        // The base is never negative, so a sum that overflows comes out negative too.
        let target = base &+ distance
        guard target >= 0 else { return false }
        offset = target
        return true
    }
}
