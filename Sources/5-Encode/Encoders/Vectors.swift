internal import CardPressCKernels

/// The vector instructions that filtering and deflating use. The Swift code defines each result, and the twins give the same.
package enum Vectors: Sendable {
    case none
    case avx2
    /// AVX2, and wider vectors for writing Huffman codes.
    case avx512

    /// Those that this processor can run, with the fastest last.
    package static let available: [Vectors] =
        [.none] + (cp_has_avx2() ? [.avx2] : []) + (cp_has_avx512() ? [.avx512] : [])
    package static let best: Vectors = available.last ?? .none
}
