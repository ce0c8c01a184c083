import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// What a card defines for its own use, and its back inherits. Of two entries with one name, the later counts.
struct Definitions: Sendable {
    static let keys: [Key] = [.lookups, .styles, .variables]

    private(set) var lookups: [JSON.Member] = []
    private(set) var styles: [JSON.Member] = []
    /// Nil if the card has no such key. With one, it is a template.
    private(set) var variables: [JSON.Member]?

    var isEmpty: Bool { lookups.isEmpty && styles.isEmpty && variables == nil }

    var digest: Digest {
        JSON([lookups, styles, variables ?? []].map { JSON(.object($0)) } + [JSON(variables == nil)]).digest
    }

    /// Adds those of a card. `report` hears of what has the wrong shape, which is left out.
    mutating func add(from card: JSON, report: (Failure, JSON.Position) -> Void) {
        func members(under key: Key, _ read: (JSON) throws -> [JSON.Member]) -> [JSON.Member]? {
            guard let value = card[key], !value.isNull else { return nil }
            do {
                return try read(value)
            } catch {
                report(Failure(error), value.position)
                return []
            }
        }

        if let tables = card[.lookups] {
            for table in tables.members?.map(\.value) ?? [tables] where table.members == nil {
                report(
                    table.mismatch("a lookup table", #"write "lookups": {"colours": {"fire": "red"}}"#), table.position)
            }
            lookups += tables.members ?? []
        }
        styles += members(under: .styles) { try $0.asStyles() } ?? []
        if let own = members(under: .variables, { try $0.asFields() }) { variables = (variables ?? []) + own }
    }

    /// For a back in another file, whose origin then lists the files that these were written in.
    func moved(from front: Origin, to back: inout Origin) -> Definitions {
        guard !isEmpty else { return self }
        let frontFolder = back.folder == front.folder ? Origin.noFolder : FilePath.resolved(front.folder)
        let shift = Int32(clamping: back.sources.count + 1)
        for var source in [front.source(of: nil)] + front.sources {
            source.folder = source.folder == Origin.noFolder ? frontFolder : FilePath.join(frontFolder, source.folder)
            source.use?.source += shift
            _ = back.add(source)
        }

        func move(_ members: [JSON.Member]) -> [JSON.Member] {
            JSON(.object(members)).withPositions { $0.source += shift }.members ?? []
        }
        return Definitions(lookups: move(lookups), styles: move(styles), variables: variables.map(move))
    }
}
