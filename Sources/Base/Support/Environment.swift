internal import CardPressCPlatform

// Every target gets the C library with Support. Of Foundation only FoundationEssentials is used: the whole of it
// would double the time to the first picture.
#if canImport(Glibc)
    @_exported import Glibc
#elseif canImport(Musl)
    @_exported import Musl
#else
    @_exported import Darwin
#endif

/// What the process is given by the machine it runs on.
package enum Environment {
    package static let usableCores: Int = Int(cp_usable_cores())

    /// An environment variable. An empty one counts as absent.
    package static func value(of name: String) -> String? {
        guard let value = getenv(name).map({ String(cString: $0) }), !value.isEmpty else { return nil }
        return value
    }

    /// Has the allocator keep freed pixel buffers for the next card. It is for a process that does nothing but render.
    package static func keepFreedMemory() {
        cp_keep_freed_memory()
        cp_prefer_huge_pages()
    }
}
