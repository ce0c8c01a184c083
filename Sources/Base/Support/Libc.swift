// Every target gets the C library with Support. Of Foundation only FoundationEssentials is used: the whole of it
// would double the time to the first picture.
#if canImport(Glibc)
    @_exported import Glibc
#elseif canImport(Musl)
    @_exported import Musl
#else
    @_exported import Darwin
#endif
