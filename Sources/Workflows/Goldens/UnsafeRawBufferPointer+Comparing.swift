import CardPressSupport

extension UnsafeRawBufferPointer {
    /// It does what `elementsEqual` does, many times as fast.
    func hasSameBytes(as other: UnsafeRawBufferPointer) -> Bool {
        guard count == other.count else { return false }
        guard let own = baseAddress, let others = other.baseAddress else { return true }
        return memcmp(own, others, count) == 0
    }
}
