internal import CardPressCPlatform

/// A file that is open for reading. Foundation's readers take neither pipes nor a limit on the size.
struct InputFile {
    private static let pipeChunkSize = 64 << 10
    /// Enough to find the end of a file whose size was known.
    private static let tailChunkSize = 256

    let path: String
    let descriptor: Int32
    /// 0 for a pipe.
    let size: Int

    /// Opens the file for the length of `body`. The path `-` is standard input.
    static func with<Result>(_ path: String, _ body: (InputFile) throws -> Result) throws -> Result {
        let isStandardInput = path == FilePath.standardStream
        let descriptor = isStandardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure(cannot: "read \(path)") }
        defer { close(descriptor) }

        var status = stat()
        let isRegular = fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
        let size = isRegular ? Int(status.st_size) : 0
        guard size <= Limit.fileBytes else { throw Limit.fileTooLarge(path) }
        return try body(InputFile(path: path, descriptor: descriptor, size: size))
    }

    func readAll() throws -> [UInt8] {
        var bytes = [UInt8](unsafeUninitializedCapacity: size) { buffer, count in
            count = size == 0 ? 0 : max(0, fill(UnsafeMutableRawBufferPointer(buffer)))
        }
        try forEachChunk(ofSize: size == 0 ? Self.pipeChunkSize : Self.tailChunkSize) { bytes += $0 }
        return bytes
    }

    /// Goes through what has not been read yet.
    func forEachChunk(ofSize chunkSize: Int, _ body: (UnsafeRawBufferPointer) throws -> Void) throws {
        let chunk = UnsafeMutableRawBufferPointer.allocate(byteCount: chunkSize, alignment: 1)
        defer { chunk.deallocate() }

        var total = 0
        while true {
            let count = fill(chunk)
            guard count >= 0 else { throw Failure(cannot: "read \(path)") }
            guard count > 0 else { return }
            total += count
            guard total <= Limit.fileBytes else { throw Limit.fileTooLarge(path) }
            try body(UnsafeRawBufferPointer(rebasing: chunk[..<count]))
        }
    }

    /// The number of bytes read, or -1 with `errno` set.
    private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
        while true {
            let count = read(descriptor, buffer.baseAddress, buffer.count)
            if count >= 0 || errno != EINTR { return count }
        }
    }
}
