/// How hard to work on a PNG file. Its pixels are the same each way.
@nonexhaustive public enum PNGCompression: String, Sendable, CaseIterable {
    /// For most uses. Cards share the work on the rows that they have in common.
    case fast
    /// For pictures that will be served or committed. It takes a few times as long, and cards still share work.
    case balanced
    /// The whole picture at once, which takes many times as long.
    case small
}
