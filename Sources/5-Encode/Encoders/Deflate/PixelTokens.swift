import CardPressPixels

/// A list in memory that has room for all that may come, and for one more.
struct FixedList<Item> {
    let start: UnsafeMutablePointer<Item>
    private(set) var count = 0

    init(start: UnsafeMutablePointer<Item>) {
        self.start = start
    }

    var items: UnsafeBufferPointer<Item> { UnsafeBufferPointer(start: start, count: count) }

    /// `times` is 0 or 1. The item is written either way, which spares a branch.
    @inline(__always)
    mutating func append(_ item: Item, times: Int = 1) {
        start[count] = item
        count &+= times
    }
}

/// What a strip's deflate block has to write. Each token is a place in one table, so all are written alike.
///
/// The table starts with the matches of neighbours. After those, each lone pixel has a place of its own.
final class PixelTokens {
    typealias Token = UInt32

    /// A lone pixel's token, and its colour or its distance.
    struct Lone {
        let token: Token
        let value: UInt32
    }

    /// The byte that starts each row. It takes the place of a match of no pixels.
    static let filterByte: Token = 0
    static let firstLone = Neighbour.count * (Deflate.longestMatch / 3 + 1)

    /// `neighbour` is a raw value.
    @inline(__always)
    static func match(of pixelCount: Int, with neighbour: Int) -> Int {
        pixelCount &* Neighbour.count &+ neighbour
    }

    let capacity: Int
    var order: FixedList<Token>
    /// The lone pixels that are spelt out.
    var literals: FixedList<Lone>
    /// Those that match an earlier one, with its distance in bytes.
    var repeats: FixedList<Lone>
    /// By token, for whoever writes them.
    let table: UnsafeMutablePointer<UInt64>

    init(capacity: Int) {
        self.capacity = capacity
        order = FixedList(start: .allocate(capacity: capacity + 1))
        literals = FixedList(start: .allocate(capacity: capacity + 1))
        repeats = FixedList(start: .allocate(capacity: capacity + 1))
        table = .allocate(capacity: Self.firstLone + capacity)
    }

    deinit {
        order.start.deallocate()
        literals.start.deallocate()
        repeats.start.deallocate()
        table.deallocate()
    }

    /// The token that the next lone pixel gets.
    var nextLone: Int { Self.firstLone + literals.count + repeats.count }

    func removeAll() {
        order = FixedList(start: order.start)
        literals = FixedList(start: literals.start)
        repeats = FixedList(start: repeats.start)
    }
}
