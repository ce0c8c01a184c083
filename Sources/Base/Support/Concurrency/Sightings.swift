/// Tells what has come before from what comes for the first time, so that a cache need not take in what comes only once.
///
/// A digest takes the place of an earlier one that has its slot, which then counts as new again.
package final class Sightings: Sendable {
    private let slots: Locked<[UInt32]>

    package init(slotCount: Int) {
        slots = Locked(Array(repeating: 0, count: slotCount))
    }

    /// Notes the digest.
    package func isRepeat(_ digest: Digest) -> Bool {
        // No mark is that of an empty slot.
        let mark = UInt32(truncatingIfNeeded: digest.high) | 1
        return slots.withLock { slots in
            let slot = Int(digest.low % UInt64(slots.count))
            return exchange(&slots[slot], with: mark) == mark
        }
    }
}
