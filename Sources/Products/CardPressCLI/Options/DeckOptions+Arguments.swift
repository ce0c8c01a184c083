import CardPressBatch
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

extension Deck.Options {
    init(_ arguments: Arguments) throws {
        self.init()
        only = arguments.all(.only)
        sides = try (arguments.choice(.side, as: SideChoice.self) ?? .both).sides
        sharesBack = arguments.has(.sharedBack)
        shard = try arguments.value(of: .shard, hint: "write K/N with K from 1 to N, such as 2/8", parse: Self.shard)

        let setHint = "write a name and its value, such as edition=print"
        for (name, value) in try arguments.values(of: .set, hint: setHint, parse: Self.field) {
            // Of two with one name, however they are spelled, the later counts.
            fields = fields.filter { !$0.key.singleSpaced.equalsIgnoringCase(name.singleSpaced) }
            fields[name] = value
        }
        front = arguments[.front]
        back = arguments[.back]

        hasHeader = !arguments.has(.noHeader)
        separator = try arguments.value(of: .separator, hint: "give one character such as ';', or tab") { name in
            Table.separator(named: name).map { _ in name }
        }
        encoding = try arguments.value(of: .encoding, hint: "name one such as windows-1252, shift_jis or utf-16") {
            name in
            TextFile.knows(encoding: name) ? name : nil
        }
    }

    private static func field(from text: String) -> (name: String, value: String)? {
        let parts = text.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        guard parts.count == 2, !parts[0].trimmed.isEmpty else { return nil }
        return (String(parts[0]), String(parts[1]))
    }

    private static func shard(from text: String) -> (index: Int, count: Int)? {
        let parts = text.split(separator: "/", omittingEmptySubsequences: false)
        guard parts.count == 2, let index = Int(parts[0]), let count = Int(parts[1]) else { return nil }
        return index >= 1 && index <= count ? (index, count) : nil
    }
}
