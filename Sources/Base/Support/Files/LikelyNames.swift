/// The names in one folder, arranged for finding the one that a card means by a name that is not there.
struct LikelyNames: Sendable {
    /// In a larger folder, a name is compared only with its neighbours in each of the two orders.
    private static let mostCompared = 128
    private static let neighboursOnEachSide = 16

    private var namesByStem: [String: String] = [:]
    /// Without the hidden ones, in natural order.
    private let names: [String]
    /// A slip leaves either the start or the end of a name as it was.
    private let byStart: SortedNames
    private let byEnd: SortedNames

    init(_ all: [String]) {
        names = all.filter { $0.utf8.first != .period }.sortedNaturally()
        byStart = SortedNames(names) { Array($0.lowercased().utf8) }
        byEnd = SortedNames(names) { $0.lowercased().utf8.reversed() }
        for name in names.reversed() {
            namesByStem[FilePath.stem(of: name)] = name
        }
    }

    /// The same name with another extension, or else one that `name` is a slip for.
    func meant(by name: String) -> String? {
        if let withOtherSuffix = namesByStem[FilePath.stem(of: name)] { return withOtherSuffix }
        guard names.count > Self.mostCompared else { return name.nearest(in: names) }

        let places = [byStart, byEnd].flatMap { $0.places(around: name, reach: Self.neighboursOnEachSide) }
        return name.nearest(in: Set(places).sorted().map { names[$0] })
    }
}

/// A list of names in the order of a key.
private struct SortedNames: Sendable {
    private struct Entry {
        let key: [UInt8]
        /// In the list that was given.
        let place: Int
    }

    private let entries: [Entry]
    private let key: @Sendable (String) -> [UInt8]

    init(_ names: [String], key: @escaping @Sendable (String) -> [UInt8]) {
        self.key = key
        entries = names.enumerated().map { Entry(key: key($1), place: $0) }
            .sorted { $0.key.lexicographicallyPrecedes($1.key) }
    }

    /// The places of the names that would stand before and after `name`.
    func places(around name: String, reach: Int) -> [Int] {
        let wanted = key(name)
        let index = entries.partitioningIndex { !$0.key.lexicographicallyPrecedes(wanted) }
        return (entries[..<index].suffix(reach) + entries[index...].prefix(reach)).map(\.place)
    }
}
