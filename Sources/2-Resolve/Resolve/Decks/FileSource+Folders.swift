import CardPressModel
import CardPressSupport

extension FileSource {
    private static let cardSuffixes: Set<String> = ["json", "jsonl", "rwcard"]

    /// The files that a folder stands for as an input. A link that leads nowhere is kept, so that it is reported.
    package func cardPaths(in folder: String) throws(CardError) -> [String] {
        do {
            return try paths(in: folder).filter { path in
                Self.cardSuffixes.contains(FilePath.suffix(of: path)) && FileStamp(path)?.isRegular != false
            }
        } catch {
            throw CardError([Diagnostic(error)])
        }
    }
}
