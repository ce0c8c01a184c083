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

/// A library that is loaded when it is first needed, so that a run which has no use for it starts no slower.
/// It stays loaded until the process ends.
package struct SharedLibrary: @unchecked Sendable {
    private let handle: UnsafeMutableRawPointer
    private let name: String
    private let debianPackage: String

    /// `name` is as in `libheif`, and `version` is that of its binary interface.
    package init(_ name: String, version: Int, debianPackage: String) throws(Failure) {
        #if os(macOS)
            let file = "\(name).\(version).dylib"
        #else
            let file = "\(name).so.\(version)"
        #endif
        guard let handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL) else {
            throw Failure(
                .missingLibrary, "it needs \(file), which cannot be loaded",
                hint: "install the Debian package \(debianPackage)")
        }
        self.handle = handle
        self.name = name
        self.debianPackage = debianPackage
    }

    /// A symbol of the library, or of one that it links. `Address` must be a function's `@convention(c)` type, or a
    /// pointer to a variable's.
    package func symbol<Address>(_ symbol: String) throws(Failure) -> Address {
        guard let address = dlsym(handle, symbol) else {
            throw Failure(
                .missingLibrary, "it needs a newer \(name), one that has \(symbol)",
                hint: "upgrade the Debian package \(debianPackage)")
        }
        return unsafeBitCast(address, to: Address.self)
    }
}
