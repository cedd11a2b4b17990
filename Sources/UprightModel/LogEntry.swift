/// A line that a state machine wants in the log.
package enum LogEntry: Equatable, Sendable {
    case warning(String)
    case info(String)
    /// For `--verbose`.
    case debug(String)

    /// A change of state, for `--verbose`.
    package static func transition(of subject: String, from old: String, on event: String, to new: String)
        -> LogEntry
    {
        .debug("\(subject): \(old) -- \(event) --> \(new)")
    }
}
