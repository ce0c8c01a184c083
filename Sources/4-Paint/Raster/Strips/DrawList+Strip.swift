import CardPressSupport

extension DrawList {
    /// A band of rows that is painted and compressed on its own.
    package struct Strip: Sendable {
        package let rows: Range<Int>
        /// The steps of the list's tree that show in these rows. Every group among them holds some leaf.
        let steps: [DrawTree.Step]
        /// Equal for strips with equal pixels, on whichever card. It covers those steps and no others.
        package let digest: Digest
        /// Whether tiles or dither cross these rows. Strips with equal digests agree on it.
        package let showsPattern: Bool
    }

    package static let stripHeight: Int = 16

    /// The canvas from top to bottom. The last strip may be shorter than the others.
    package var strips: [Strip] {
        var culler = StripCuller(self)
        return culler.strips()
    }
}
