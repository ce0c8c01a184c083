internal import CardPressCKernels

/// The inner loops, in integer arithmetic. The Swift code defines each result; the AVX2 twins give the same.
package struct Kernels: Sendable, Equatable {
    /// The pixels in one AVX2 vector. A twin does whole vectors, and leaves the rest to the Swift code.
    static let vectorPixels = 8

    let usesAVX2: Bool

    /// The Swift code alone.
    package static let portable: Kernels = Kernels(usesAVX2: false)
    /// The fastest that this processor can run.
    package static let best: Kernels = Kernels(usesAVX2: cp_has_avx2())
}
