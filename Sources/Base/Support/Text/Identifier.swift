#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// A random UUID in upper case, as the Cards app names things.
package func newIdentifier() -> String {
    UUID().uuidString
}
