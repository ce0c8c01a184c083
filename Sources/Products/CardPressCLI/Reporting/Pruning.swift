import CardPressBatch
import CardPressFormats
import CardPressGoldens
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// What a run does about the goldens that have no picture.
struct UnusedGoldens {
    /// Says of one of them why it is unused.
    let cause: String
    let prunes: Bool
    /// Whether one that is left fails the run.
    let fails: Bool

    /// `names` are those in `folder` that are unused, and `mayDelete` says whether one may be pruned.
    func settle(
        _ names: [String], in folder: String, findings: inout Findings, console: Console,
        mayDelete: (String) -> Bool = { _ in true }
    ) throws {
        if prunes {
            let byOwnership = Dictionary(grouping: names, by: mayDelete)
            findings.prunedGoldens = try console.prune(byOwnership[true] ?? [], in: folder, isOK: findings.failed == 0)
            console.tellOfKept(strangers: byOwnership[false] ?? [])
        }
        let pruned = Set(findings.prunedGoldens)
        findings.unusedGoldens = names.filter { !pruned.contains($0) }

        guard fails else { return }
        for name in findings.unusedGoldens {
            let result = GoldenRun.Result(unused: name, in: folder, message: cause)
            try console.json?.add(card: result.json)
            findings.results.append(result)
        }
    }
}

/// What `render` does about its own older pictures, in a folder that is there for its pictures alone.
struct UnusedPictures {
    /// To end the run with. Nil if there is nothing to say.
    private(set) var note: String?
    private var unused: [String] = []
    private var pruned: [String] = []

    /// For a run that looks for none.
    init() {}

    /// `isOK` says whether the run drew some pictures, and all that it should.
    init(of plan: Plan, in folder: String, prunes: Bool, isOK: Bool, console: Console) throws {
        let (own, others) = plan.unusedPictures(in: folder)
        if prunes {
            pruned = try console.prune(own, in: folder, isOK: isOK)
            console.tellOfKept(strangers: others)
        }
        if pruned.isEmpty { unused = own }

        // After a failure they may well be those of a card that could not be read.
        guard isOK, !unused.isEmpty else { return }
        let them = unused.count == 1 ? "it" : "them"
        note = "No card has \(unused.count.counted("older picture")): \(unused.abridged); --prune deletes \(them)"
    }

    var members: [JSON.Member] {
        [JSON.Member("unusedPictures", unused.json), JSON.Member("prunedPictures", pruned.json)]
    }
}

extension Console {
    /// Deletes the files, says so of each even in a quiet run, and gives their names. If the run is not OK it deletes
    /// none, since the pictures of a card that cannot be read look unused too.
    fileprivate func prune(_ names: [String], in folder: String, isOK: Bool) throws -> [String] {
        guard isOK || names.isEmpty else {
            say("nothing is deleted, since a picture failed or none was drawn", color: .yellow)
            return []
        }
        for name in names {
            try Stop.onError { try Files.remove(FilePath.join(folder, name)) }
            say("\(name): deleted")
        }
        return names
    }

    fileprivate func tellOfKept(strangers: [String]) {
        guard !strangers.isEmpty else { return }
        say("not deleted, since cardpress cannot tell them for its own: \(strangers.abridged)", color: .yellow)
    }
}
