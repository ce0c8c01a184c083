extension OutputFile {
    /// What was at a path before a file was committed there.
    private struct Earlier {
        let path: String
        /// Nil if there was nothing.
        let file: TemporaryFile?

        init(before output: OutputFile) throws {
            path = output.path
            guard Files.isTaken(path) else {
                file = nil
                return
            }
            guard let kept = TemporaryFile.setAside(path) else { throw output.failure() }
            file = kept
        }

        /// The failure that calls for this is the one to tell, so its own is not.
        func restore() {
            guard let file else {
                try? Files.remove(path)
                return
            }
            _ = file.move(to: path)
        }
    }

    private struct Commits {
        var underWay = 0
        var areHalted = false
    }

    private static let commits = Monitor(Commits())

    /// For a process that is about to end. It waits for files that are being put in place together, and holds up all
    /// later ones for good.
    package static func haltCommits() {
        commits.with { $0.areHalted = true }
        commits.with(when: { $0.underWay == 0 }) { _ in }
    }

    /// Puts all the files in place, such as the two sides of a card. If one cannot be, every path is left as it was.
    package static func commit(together files: [OutputFile]) throws {
        commits.with(when: { !$0.areHalted }) { $0.underWay += 1 }
        defer { commits.with { $0.underWay -= 1 } }

        var replaced: [Earlier] = []
        do {
            for file in files where file.staged != nil {
                // Nothing can fail after the last.
                if file !== files.last { replaced.append(try Earlier(before: file)) }
                try file.commit()
            }
        } catch {
            for earlier in replaced {
                earlier.restore()
            }
            throw error
        }
    }
}
