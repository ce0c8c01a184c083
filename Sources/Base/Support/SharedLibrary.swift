/// What a user installs to get a library.
package struct SystemPackage: Sendable {
    /// As a hint names it, after "install" or "upgrade".
    package let spelling: String

    /// `formula` is Homebrew's name, which is near enough to that of other systems.
    package init(_ formula: String, debian: String) {
        #if os(macOS)
            spelling = "the Homebrew formula \(formula)"
        #else
            spelling = "\(formula); on Debian and Ubuntu, the package is \(debian)"
        #endif
    }
}

/// A library that is loaded when it is first needed, so that a run which has no use for it starts no slower.
/// It stays loaded until the process ends.
package struct SharedLibrary: @unchecked Sendable {
    private let handle: UnsafeMutableRawPointer
    private let name: String
    private let provider: SystemPackage

    /// `name` is as in `libheif`, and `version` is that of its binary interface.
    package init(_ name: String, version: Int, from provider: SystemPackage) throws(Failure) {
        #if os(macOS)
            let file = "\(name).\(version).dylib"
            // The loader does not look where Homebrew installs, on Apple's processors or on Intel's.
            let paths = [file, "/opt/homebrew/lib/" + file, "/usr/local/lib/" + file]
        #else
            let file = "\(name).so.\(version)"
            let paths = [file]
        #endif
        guard let handle = paths.lazy.compactMap({ dlopen($0, RTLD_LAZY | RTLD_LOCAL) }).first else {
            throw Failure(
                .missingLibrary, "it needs \(file), which cannot be loaded", hint: "install \(provider.spelling)")
        }
        self.handle = handle
        self.name = name
        self.provider = provider
    }

    /// A symbol of the library, or of one that it links. `Address` must be a function's `@convention(c)` type, or a
    /// pointer to a variable's.
    package func symbol<Address>(_ symbol: String) throws(Failure) -> Address {
        guard let address = dlsym(handle, symbol) else {
            throw Failure(
                .missingLibrary, "it needs a newer \(name), one that has \(symbol)",
                hint: "upgrade \(provider.spelling)")
        }
        return unsafeBitCast(address, to: Address.self)
    }
}
