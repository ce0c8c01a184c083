import CardPressModel

/// Ends a command that had started. Any other error means that it could not.
struct Stop: Error {
    let status: ExitStatus
    var problems: [Diagnostic] = []

    /// Runs a part of the work itself, in which any error is a failure of the run.
    static func onError<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let stop as Stop {
            throw stop
        } catch {
            throw Stop(status: .failed, problems: Diagnostic.all(in: error))
        }
    }
}
