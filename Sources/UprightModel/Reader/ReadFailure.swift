import UprightLinux

/// Why there is no sample.
package struct ReadFailure: Error, Equatable, CustomStringConvertible {
    package enum Cause: Sendable {
        /// The driver refuses, as many do while their buffer runs.
        case busy
        case timedOut
        case unplugged
        case other
    }

    /// A clause for the log.
    package let description: String
    package var cause: Cause

    package init(_ clause: String, cause: Cause = .other) {
        description = clause
        self.cause = cause
    }

    package init(_ clause: String, _ errno: Errno) {
        description = "\(clause): \(errno)"
        cause = errno == .busy ? .busy : errno == .noDevice ? .unplugged : .other
    }
}
