import Batch

extension Selection {
    init(_ arguments: Arguments) throws {
        self.init()
        patterns = arguments.all(.only)
        sides = try (arguments.choice(.side, as: SideChoice.self) ?? .both).sides
        shard = try arguments.value(of: .shard, hint: "write K/N with K from 1 to N, such as 2/8", parse: Self.shard)
    }

    private static func shard(from text: String) -> Shard? {
        let parts = text.split(separator: "/", omittingEmptySubsequences: false)
        guard parts.count == 2, let index = Int(parts[0]), let count = Int(parts[1]) else { return nil }
        guard index >= 1, index <= count else { return nil }
        return Shard(index: index, count: count)
    }
}
