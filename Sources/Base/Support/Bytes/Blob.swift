internal import CardPressCPlatform

/// Bytes at a fixed address, as C libraries and parsers want them.
package final class Blob: @unchecked Sendable {
    private enum Storage {
        case heap
        case mapped
        /// Part of the program.
        case constant
    }

    /// A larger file is not held in memory. See `read(_:)`.
    private static let largestHeldFile = 4 << 20
    private static let copyChunkSize = 256 << 10
    /// Mapped pages are let go in steps of this size.
    private static let releaseStep = 1 << 20

    package let bytes: UnsafeBufferPointer<UInt8>
    private let storage: Storage

    private init(_ start: UnsafeRawPointer?, count: Int, storage: Storage) {
        bytes = UnsafeBufferPointer(start: start?.assumingMemoryBound(to: UInt8.self), count: count)
        self.storage = storage
    }

    package convenience init(_ content: [UInt8]) {
        let copy = UnsafeMutableRawPointer.allocate(byteCount: max(1, content.count), alignment: 16)
        copy.copyMemory(from: content, byteCount: content.count)
        self.init(copy, count: content.count, storage: .heap)
    }

    /// Bytes that are part of the program.
    package convenience init(constant start: UnsafeRawPointer?, count: Int) {
        self.init(start, count: count, storage: .constant)
    }

    deinit {
        guard let start = UnsafeMutableRawPointer(mutating: bytes.baseAddress) else { return }
        switch storage {
        case .heap: start.deallocate()
        case .mapped: munmap(start, bytes.count)
        case .constant: break
        }
    }

    /// Call when a reader has moved from offset `old` to `new`: what lies behind it need not stay in memory.
    package func passed(from old: Int, to new: Int) {
        guard storage == .mapped, old / Self.releaseStep != new / Self.releaseStep else { return }
        guard let start = UnsafeMutableRawPointer(mutating: bytes.baseAddress) else { return }
        let behind = min(new, bytes.count) / Self.releaseStep * Self.releaseStep
        madvise(start, behind, MADV_DONTNEED)
    }
}

extension Blob {
    /// Maps a file that is not expected to change, such as an installed font.
    package static func map(_ path: String) throws -> Blob {
        let mapped = try InputFile.with(path) { map($0.descriptor, count: $0.size) }
        return try mapped ?? Blob(Files.read(path))
    }

    /// A large file is copied to an unnamed temporary one, and that is mapped. Its pages can then be let go as a
    /// reader passes, and a save during the run cannot change it or pull it away.
    package static func read(_ path: String) throws -> Blob {
        if let stamp = FileStamp(path), stamp.isRegular, stamp.size <= largestHeldFile {
            return Blob(try Files.read(path))
        }
        let folder = Environment.value(of: "TMPDIR") ?? "/tmp"
        let copy = cp_open_unnamed(folder)
        guard copy >= 0 else { return Blob(try Files.read(path)) }
        defer { close(copy) }

        var count = 0
        try InputFile.with(path) { file in
            try file.forEachChunk(ofSize: copyChunkSize) { chunk in
                guard OutputFile.send(chunk, to: copy) else { throw Failure(cannot: "copy \(path) to TMPDIR") }
                count += chunk.count
            }
        }
        guard count > 0 else { return Blob([]) }
        guard let blob = map(copy, count: count) else { throw Failure(cannot: "map \(path)") }
        return blob
    }

    private static func map(_ descriptor: Int32, count: Int) -> Blob? {
        guard let start = mmap(nil, count, PROT_READ, MAP_PRIVATE, descriptor, 0), start != MAP_FAILED else {
            return nil
        }
        return Blob(start, count: count, storage: .mapped)
    }
}
