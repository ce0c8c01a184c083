/// A bounded store of things that can be made again, shared between threads.
///
/// It is a segmented LRU cache. Entries that have been asked for twice are kept apart from those seen once, each
/// segment with the full allowance, so a stream of one-off entries never pushes out what the cards share.
package final class Cache<Value>: @unchecked Sendable {
    private final class Box {
        let value: Value

        init(_ value: Value) {
            self.value = value
        }
    }

    private let state: Monitor<CacheState>
    private let size: (Value) -> Int

    /// `size` gives the bytes that a value holds.
    package init(bytes: Int, entries: Int, size: @escaping (Value) -> Int) {
        state = Monitor(CacheState(limit: CacheState.Load(bytes: bytes, entries: entries)))
        self.size = size
    }

    /// For values that are all about as large.
    package convenience init(entries: Int) {
        self.init(bytes: .max, entries: entries) { _ in 0 }
    }

    /// For tests of the bound.
    package var storedBytes: Int {
        state.with { $0.bytes }
    }

    package func find(_ key: Digest) -> Value? {
        guard let box = state.with({ $0.use(key) }) else { return nil }
        return unsafeDowncast(box, to: Box.self).value
    }

    /// The stored value, or else what `make` gives. Threads that want the same key wait for the first.
    package func value(for key: Digest, make: () throws -> Value) rethrows -> Value {
        let found = state.with(when: { !$0.beingMade.contains(key) }) { state in
            let found = state.use(key)
            if found == nil { state.beingMade.append(key) }
            return found
        }
        if let found { return unsafeDowncast(found, to: Box.self).value }

        defer { state.with { $0.beingMade.removeAll { $0 == key } } }
        let made = try make()
        store(made, for: key)
        return made
    }

    /// A value that is larger than the whole cache is not kept.
    package func store(_ value: Value, for key: Digest) {
        let box: AnyObject = Box(value)
        let bytes = size(value)
        state.with { $0.add(box, bytes: bytes, for: key) }
    }

    package func remove(_ key: Digest) {
        state.with { $0.remove(key) }
    }
}

/// The books of a cache. They hold plain objects, since generic code is not specialised for other modules.
private struct CacheState {
    /// How much a segment holds, or may hold.
    struct Load {
        var bytes = 0
        var entries = 0

        func exceeds(_ limit: Load) -> Bool {
            bytes > limit.bytes || entries > limit.entries
        }

        mutating func add(bytes: Int) {
            self.bytes += bytes
            entries += 1
        }

        mutating func remove(bytes: Int) {
            self.bytes -= bytes
            entries -= 1
        }
    }

    private enum Segment {
        case seenOnce
        case shared
    }

    private struct Entry {
        let box: AnyObject
        let bytes: Int
        var lastUse: Int
        var segment: Segment
    }

    /// There are about as many as threads.
    var beingMade: [Digest] = []
    private let limit: Load
    private var entries: [Digest: Entry] = [:]
    private var clock = 0
    private var seenOnce = Load()
    private var shared = Load()

    init(limit: Load) {
        self.limit = limit
    }

    var bytes: Int { seenOnce.bytes + shared.bytes }

    mutating func add(_ box: AnyObject, bytes: Int, for key: Digest) {
        guard bytes <= limit.bytes, entries[key] == nil else { return }
        clock += 1
        entries[key] = Entry(box: box, bytes: bytes, lastUse: clock, segment: .seenOnce)
        seenOnce.add(bytes: bytes)
        evict(from: .seenOnce)
    }

    mutating func use(_ key: Digest) -> AnyObject? {
        guard let index = entries.index(forKey: key) else { return nil }
        let entry = entries.values[index]
        clock += 1
        entries.values[index].lastUse = clock

        if entry.segment == .seenOnce {
            entries.values[index].segment = .shared
            seenOnce.remove(bytes: entry.bytes)
            shared.add(bytes: entry.bytes)
            evict(from: .shared)
        }
        return entry.box
    }

    mutating func remove(_ key: Digest) {
        guard let entry = entries.removeValue(forKey: key) else { return }
        self[entry.segment].remove(bytes: entry.bytes)
    }

    private subscript(segment: Segment) -> Load {
        get { segment == .shared ? shared : seenOnce }
        set { if segment == .shared { shared = newValue } else { seenOnce = newValue } }
    }

    /// Drops the least recently used entries of a segment that is over its limit, but never the newest.
    private mutating func evict(from segment: Segment) {
        guard self[segment].exceeds(limit) else { return }
        let uses = entries.compactMap { $1.segment == segment ? (time: $1.lastUse, key: $0) : nil }
            .sorted { $0.time < $1.time }

        // Dropping an eighth at once spreads the cost of sorting over many insertions.
        let target = Load(bytes: limit.bytes / 8 * 7, entries: limit.entries / 8 * 7)
        for use in uses.dropLast() {
            guard self[segment].exceeds(target) else { break }
            remove(use.key)
        }
    }
}
