/// A bounded store of things that can be made again, shared between threads.
///
/// It is a segmented LRU cache. Entries that have been asked for twice are kept apart from those seen once, each
/// segment with the full allowance, so a stream of one-off entries never pushes out what the cards share.
package final class Cache<Value>: @unchecked Sendable {
    private enum Segment {
        case seenOnce
        case shared
    }

    private struct Entry {
        let value: Value
        let bytes: Int
        var lastUse: Int
        var segment: Segment
    }

    /// How much a segment holds, or may hold.
    private struct Load {
        var bytes = 0
        var entries = 0

        func exceeds(_ limit: Load) -> Bool {
            bytes > limit.bytes || entries > limit.entries
        }

        mutating func add(_ entry: Entry) {
            bytes += entry.bytes
            entries += 1
        }

        mutating func remove(_ entry: Entry) {
            bytes -= entry.bytes
            entries -= 1
        }
    }

    private struct State {
        var entries: [Digest: Entry] = [:]
        var beingMade: Set<Digest> = []
        var clock = 0
        var seenOnce = Load()
        var shared = Load()

        subscript(segment: Segment) -> Load {
            get { segment == .shared ? shared : seenOnce }
            set { if segment == .shared { shared = newValue } else { seenOnce = newValue } }
        }
    }

    private let state = Monitor(State())
    private let limit: Load
    private let size: (Value) -> Int

    /// `size` gives the bytes that a value holds.
    package init(bytes: Int, entries: Int, size: @escaping (Value) -> Int) {
        limit = Load(bytes: bytes, entries: entries)
        self.size = size
    }

    /// For values that are all about as large.
    package convenience init(entries: Int) {
        self.init(bytes: .max, entries: entries) { _ in 0 }
    }

    /// For tests of the bound.
    package var storedBytes: Int {
        state.with { $0.seenOnce.bytes + $0.shared.bytes }
    }

    package func find(_ key: Digest) -> Value? {
        state.with { use(key, in: &$0) }
    }

    package func find(all keys: [Digest]) -> [Value?] {
        state.with { state in keys.map { use($0, in: &state) } }
    }

    /// The stored value, or else what `make` gives. Threads that want the same key wait for the first.
    package func value(for key: Digest, make: () throws -> Value) rethrows -> Value {
        let found = state.with(when: { !$0.beingMade.contains(key) }) { state in
            let found = use(key, in: &state)
            if found == nil { state.beingMade.insert(key) }
            return found
        }
        if let found { return found }

        defer { state.with { _ = $0.beingMade.remove(key) } }
        let made = try make()
        store(made, for: key)
        return made
    }

    /// A value that is larger than the whole cache is not kept.
    package func store(_ value: Value, for key: Digest) {
        let bytes = size(value)
        guard bytes <= limit.bytes else { return }
        state.with { state in
            guard state.entries[key] == nil else { return }
            state.clock += 1
            let entry = Entry(value: value, bytes: bytes, lastUse: state.clock, segment: .seenOnce)
            state.entries[key] = entry
            state.seenOnce.add(entry)
            evict(from: .seenOnce, in: &state)
        }
    }

    package func remove(_ key: Digest) {
        state.with { state in
            guard let entry = state.entries.removeValue(forKey: key) else { return }
            state[entry.segment].remove(entry)
        }
    }

    private func use(_ key: Digest, in state: inout State) -> Value? {
        guard var entry = state.entries[key] else { return nil }
        let isSecondUse = entry.segment == .seenOnce
        state.clock += 1
        entry.lastUse = state.clock
        entry.segment = .shared
        state.entries[key] = entry

        if isSecondUse {
            state.seenOnce.remove(entry)
            state.shared.add(entry)
            evict(from: .shared, in: &state)
        }
        return entry.value
    }

    /// Drops the least recently used entries of a segment that is over its limit, but never the newest.
    private func evict(from segment: Segment, in state: inout State) {
        guard state[segment].exceeds(limit) else { return }
        let uses = state.entries.compactMap { $1.segment == segment ? (time: $1.lastUse, key: $0) : nil }
            .sorted { $0.time < $1.time }

        // Dropping an eighth at once spreads the cost of sorting over many insertions.
        let target = Load(bytes: limit.bytes / 8 * 7, entries: limit.entries / 8 * 7)
        for use in uses.dropLast() {
            guard state[segment].exceeds(target), let entry = state.entries.removeValue(forKey: use.key) else { break }
            state[segment].remove(entry)
        }
    }
}
