/// What went wrong and how to mend it. Whoever knows the place turns it into a `Diagnostic`.
package struct Failure: Error, Sendable, Hashable {
    package var code: DiagnosticCode
    package var cause: String
    /// How to mend it.
    package var hint: String?
    /// Whether the card can be drawn, but would not show all that it says.
    package private(set) var isLack: Bool = false
    /// Whether a file could not be written for want of room.
    package private(set) var isOutOfSpace: Bool = false

    package init(_ code: DiagnosticCode, _ cause: String, hint: String? = nil) {
        self.code = code
        self.cause = cause
        self.hint = hint
    }

    /// Something that the picture would lack. The stages pass it on as a warning and carry on, so that the card can
    /// still be measured. `RenderOptions` then makes it an error, unless the user allows its code.
    package init(lack code: DiagnosticCode, _ cause: String, hint: String?) {
        assert(DiagnosticCode.allowable.contains(code))
        self.init(code, cause, hint: hint)
        isLack = true
    }

    /// The failure of a system call, as in "cannot write a.png: no space left on device".
    package init(cannot action: String, code: Int32 = errno) {
        self.code = code == ENOENT ? .missingFile : .fileError
        let reason = String(cString: strerror(code))
        cause = "cannot \(action): \(reason.prefix(1).lowercased())\(reason.dropFirst())"
        isOutOfSpace = [ENOSPC, EDQUOT, EFBIG].contains(code)
        hint =
            switch code {
            case _ where isOutOfSpace: "free some space and run again"
            case EACCES, EPERM, EROFS: "check the permissions, or choose another place"
            case ENOENT where FilePath.isForeign(action): FilePath.hintForForeignName
            case ENOENT, ENOTDIR, EEXIST, EISDIR: "check the path"
            default: nil
            }
    }

    /// Any other kind of error is described as it describes itself.
    package init(_ error: any Error) {
        self = error as? Failure ?? Failure(.other, "\(error)")
    }
}
