import CardPressSupport

/// The pictures in a run's folder that no card has, by their names there, and what pruning has done about them.
public struct UnusedPictures: Sendable {
    /// Those that are still there. After a failure they may well be those of a card that could not be read.
    public private(set) var remaining: [String]
    /// Those that pruning has deleted.
    public private(set) var deleted: [String] = []
    /// Those that pruning has passed over, since cardpress cannot tell them for its own.
    public private(set) var strangers: [String] = []
    /// Whether pruning had some to delete but left them, since a picture failed or none was drawn.
    public private(set) var isPruningWithheld: Bool = false

    package init(_ names: [String] = []) {
        remaining = names
    }

    /// If the run is not OK it deletes none, since the pictures of a card that cannot be read look unused too.
    package mutating func prune(
        in folder: String, sparing strangers: [String], isOK: Bool, onDeletion: (String) throws -> Void
    ) throws {
        self.strangers = strangers
        let spared = Set(strangers)
        let own = remaining.filter { !spared.contains($0) }
        isPruningWithheld = !isOK && !own.isEmpty
        guard isOK else { return }

        for name in own {
            try Files.remove(FilePath.join(folder, name))
            try onDeletion(name)
        }
        deleted = own
        remaining = remaining.filter(spared.contains)
    }
}

extension Deck.Options {
    package func requireWholeForPruning() throws {
        guard !isWhole else { return }
        throw Failure(.invalidOption, "\(OptionName.prunes) needs the whole deck", hint: "take every card and side")
    }
}
