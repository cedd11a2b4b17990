import UprightText

/// A client of the bus, as people know it.
struct Peer: Equatable, CustomStringConvertible {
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
