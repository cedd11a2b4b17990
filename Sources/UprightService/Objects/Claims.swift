/// Who wants one kind of sensor, and how far each has got.
struct Claims {
    private enum Stage {
        /// Allowed, and waiting for the first reading.
        case waiting
        /// It has been sent the values, and gets each change.
        case listening
    }

    private var stages: [String: Stage] = [:]
    /// Clients with a claim before polkit that they have not released since.
    private var awaitingAuthorization: Set<String> = []

    var isEmpty: Bool { stages.isEmpty }
    var holders: [String] { stages.keys.sorted() }
    var listeners: some Sequence<String> { stages.lazy.filter { $0.value == .listening }.map(\.key) }

    mutating func begin(_ client: String) {
        awaitingAuthorization.insert(client)
    }

    /// Polkit has said yes. Returns whether the client holds a claim now: it may have released meanwhile.
    mutating func grant(_ client: String) -> Bool {
        if awaitingAuthorization.remove(client) != nil, stages[client] == nil { stages[client] = .waiting }
        return stages[client] != nil
    }

    /// Returns the clients that have yet to be sent the current values.
    mutating func takeNewcomers() -> [String] {
        let newcomers = stages.filter { $0.value == .waiting }.keys.sorted()
        for client in newcomers { stages[client] = .listening }
        return newcomers
    }

    /// Returns whether the client held a claim.
    mutating func release(_ client: String) -> Bool {
        awaitingAuthorization.remove(client)
        return stages.removeValue(forKey: client) != nil
    }
}
