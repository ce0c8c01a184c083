internal import CPlatform

/// Bytes at a fixed address, as C libraries and parsers want them.
///
/// A large file is copied to an unnamed temporary one and mapped. Its pages can then be let go as
/// a reader passes, and a save during the run cannot change it or pull it away.
package final class Blob: @unchecked Sendable {
    private enum Storage { case heap, mapped, constant }

    package let bytes: UnsafeBufferPointer<UInt8>
    private let storage: Storage
    private static let spoolAbove = 4 << 20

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
        if storage == .heap { start.deallocate() }
        if storage == .mapped { munmap(start, bytes.count) }
    }

    /// Maps a file that is not expected to change, such as an installed font.
    package static func map(_ path: String) throws -> Blob {
        var blob: Blob?
        try Files.withDescriptor(path) { blob = map($0, count: $1) }
        return try blob ?? Blob(Files.read(path))
    }

    package static func read(_ path: String) throws -> Blob {
        if let stamp = FileStamp(path), stamp.isRegular, stamp.size <= spoolAbove { return Blob(try Files.read(path)) }
        let spool = cp_open_unnamed(Files.environment("TMPDIR") ?? "/tmp")
        guard spool >= 0 else { return Blob(try Files.read(path)) }
        defer { close(spool) }
        var count = 0
        try Files.withDescriptor(path) { file, _ in
            try Files.forEachChunk(of: file, named: path, size: 1 << 18) { chunk in
                guard OutputFile.send(chunk, to: spool) else { throw Failure(cannot: "copy \(path) to TMPDIR") }
                count += chunk.count
            }
        }
        guard let blob = count == 0 ? Blob([]) : map(spool, count: count) else { throw Failure(cannot: "map \(path)") }
        return blob
    }

    private static func map(_ file: Int32, count: Int) -> Blob? {
        guard let start = mmap(nil, count, PROT_READ, MAP_PRIVATE, file, 0), start != MAP_FAILED else { return nil }
        return Blob(start, count: count, storage: .mapped)
    }

    /// Call when a reader has moved from `old` to `new`: what lies behind it need not stay in memory.
    package func passed(from old: Int, to new: Int) {
        guard storage == .mapped, old >> 20 != new >> 20, let start = bytes.baseAddress else { return }
        madvise(UnsafeMutableRawPointer(mutating: start), min(new, bytes.count) & ~0xFFFFF, MADV_DONTNEED)
    }
}
