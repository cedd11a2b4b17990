import UprightModel

/// What must always hold.
package enum Invariant: Sendable {
    /// No tablet mode while the machine stands open for typing, beyond the time to notice a fault.
    case keyboard
    /// A folded machine with sound sensors stays a tablet while it is shaken.
    case shaking
    /// Every call gets exactly one reply, in order and in time.
    case replies
    /// `Get` equals the last signal.
    case agreement
    /// No sensor is open without a claim, and the daemon does not spin.
    case rest
    /// Nothing reaches a user who may not have it.
    case privacy
    /// Some seconds after the last fault, what is published is true.
    case truth
    /// A machine at rest turns to no orientation but its own.
    case stillness
    /// The lock is what its calls, in the order sent, have made it.
    case lock
    /// The connection that restricted last has its way.
    case restrictions
    /// `Attitude` comes no faster than its rate, and only with a change.
    case attitude
}

package struct Violation: Error, CustomStringConvertible {
    package let invariant: Invariant
    package let description: String

    init(_ invariant: Invariant, _ finding: String, at time: Instant) {
        self.invariant = invariant
        description = "\(invariant): \(finding), at \(time.seconds) s"
    }
}
