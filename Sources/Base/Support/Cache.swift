/// A bounded store of things that can be made again, shared between threads.
///
/// Entries that have been asked for twice are kept apart from those seen once, each side with the
/// full allowance, so a stream of one-off entries never pushes out what the cards share.
package final class Cache<Value>: @unchecked Sendable {
    private struct Entry {
        let value: Value
        let cost: Int
        var lastUse: Int
        var side: Int
    }

    private struct State {
        var entries: [Digest: Entry] = [:]
        var beingMade: Set<Digest> = []
        var clock = 0
        var costs = [0, 0]
        var counts = [0, 0]
    }

    private let state = Monitor(State())
    private let mostBytes: Int
    private let mostEntries: Int
    private let cost: (Value) -> Int

    package init(bytes: Int, entries: Int, cost: @escaping (Value) -> Int) {
        mostBytes = bytes
        mostEntries = entries
        self.cost = cost
    }

    package var storedBytes: Int { state.with { $0.costs[0] + $0.costs[1] } }

    package func find(_ key: Digest) -> Value? { state.with { use(key, in: &$0) } }

    package func find(all keys: [Digest]) -> [Value?] { state.with { state in keys.map { use($0, in: &state) } } }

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

    package func store(_ value: Value, for key: Digest) {
        let cost = cost(value)
        guard cost <= mostBytes else { return }
        state.with { state in
            guard state.entries[key] == nil else { return }
            state.clock += 1
            state.entries[key] = Entry(value: value, cost: cost, lastUse: state.clock, side: 0)
            admit(cost, to: 0, in: &state)
        }
    }

    private func use(_ key: Digest, in state: inout State) -> Value? {
        guard var entry = state.entries[key] else { return nil }
        let wasNew = entry.side == 0
        state.clock += 1
        (entry.lastUse, entry.side) = (state.clock, 1)
        state.entries[key] = entry
        if wasNew {
            state.costs[0] -= entry.cost
            state.counts[0] -= 1
            admit(entry.cost, to: 1, in: &state)
        }
        return entry.value
    }

    private func admit(_ cost: Int, to side: Int, in state: inout State) {
        state.costs[side] += cost
        state.counts[side] += 1
        guard state.costs[side] > mostBytes || state.counts[side] > mostEntries else { return }
        // Dropping an eighth at once spreads the cost of sorting over many insertions.
        var oldest: [(lastUse: Int, key: Digest)] = []
        for (key, entry) in state.entries where entry.side == side { oldest.append((entry.lastUse, key)) }
        oldest.sort { $0.lastUse < $1.lastUse }
        for (_, key) in oldest.dropLast() {
            guard state.costs[side] > mostBytes / 8 * 7 || state.counts[side] > mostEntries / 8 * 7 else { break }
            state.costs[side] -= state.entries.removeValue(forKey: key)?.cost ?? 0
            state.counts[side] -= 1
        }
    }
}
