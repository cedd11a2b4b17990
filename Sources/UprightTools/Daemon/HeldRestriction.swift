import UprightProtocol
import UprightText

/// A restriction, with the process that holds it.
struct HeldRestriction: Equatable, CustomStringConvertible {
    let restriction: Rotation.Restriction
    let holder: Peer

    var description: String {
        let reason = restriction.reason.isEmpty ? "" : ": " + restriction.reason.quoted
        return "\(restriction.orientations.names.alternatives), by \(holder)\(reason)"
    }

    var json: JSON {
        [
            "orientations": JSON(restriction.orientations.names), "reason": JSON(restriction.reason),
            "owner": holder.json,
        ]
    }
}

extension DaemonClient {
    func heldRestrictions() throws(CommandError) -> [HeldRestriction] {
        try restrictions().map { HeldRestriction(restriction: $0, holder: peer($0.owner)) }
    }
}
