import CardPressSupport

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
    _ count: UnsafeMutablePointer<Int32>,
    _ words: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

/// Runs the libFuzzer target that `CARDPRESS_FUZZ` names, in a copy of the game example's folder.
@main
enum Fuzz {
    private static let target = FuzzTarget(rawValue: Environment.value(of: "CARDPRESS_FUZZ") ?? "")

    static func main() {
        guard target != nil else { fatalError("CARDPRESS_FUZZ must be one of \(FuzzTarget.allCases.map(\.rawValue))") }
        var count = CommandLine.argc
        var words = CommandLine.unsafeArgv
        let status = runDriver(&count, &words) { bytes, count in
            // An error is the right answer to most inputs. Only a trap, a hang or a bad access is a finding.
            try? Fuzz.target?.run(Array(UnsafeBufferPointer(start: bytes, count: count)))
            return 0
        }
        exit(status)
    }
}
