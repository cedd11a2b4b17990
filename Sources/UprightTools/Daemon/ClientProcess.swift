import UprightProtocol
import UprightText

/// A client of the bus, as people know it.
struct ClientProcess: Equatable, CustomStringConvertible {
    let busName: String
    var processID: UInt32?
    var processName: String?

    var description: String {
        guard let processID else { return busName.printable }
        return processName.map { "\($0.printable) (process \(processID))" } ?? "process \(processID)"
    }

    var json: JSON {
        ["bus_name": JSON(busName), "pid": JSON(processID.map { Double($0) }), "process": JSON(processName)]
    }
}

/// A restriction, with the process that holds it.
struct HeldRestriction: Equatable, CustomStringConvertible {
    let restriction: Rotation.Restriction
    let holder: ClientProcess
    /// Whether it is not obeyed, because it conflicts with a later one or with the configuration.
    var isSetAside: Bool = false

    var description: String {
        let reason = restriction.reason.isEmpty ? "" : ": " + restriction.reason.quoted
        return "\(restriction.orientations.names.alternatives), by \(holder)\(reason)"
    }

    var json: JSON {
        [
            "orientations": JSON(restriction.orientations.names), "reason": JSON(restriction.reason),
            "owner": holder.json, "set_aside": JSON(isSetAside),
        ]
    }
}
