import UprightText

/// What is known of one connection to the bus.
struct Client: Sendable {
    /// Whether the bus has said who it is.
    var isIdentified: Bool = false
    var user: UserID?
    var program: String?
    /// Whether it has been allowed to claim a sensor.
    var mayClaim: Bool = false
    /// Whether it has asked for the light, the nearness or the heading, and so can reach their bus name.
    var hasReadSurroundings: Bool = false
    /// Whether it has said that it does not turn the screen.
    var isViewer: Bool = false
    /// Whether polkit gave no answer to the last question about it.
    var hasPolkitFailed: Bool = false
}

/// The clients that have made a call which depends on who they are, until they leave.
struct Clients: Sendable {
    private var known: [String: Client] = [:]

    subscript(name: String) -> Client { known[name] ?? Client() }

    func knows(_ name: String) -> Bool { known[name] != nil }

    /// Returns whether the client is new.
    mutating func meet(_ name: String) -> Bool {
        guard known[name] == nil else { return false }
        known[name] = Client()
        return true
    }

    mutating func identify(_ name: String, as user: UserID?, program: String?) {
        known[name]?.isIdentified = true
        known[name]?.user = user
        known[name]?.program = program?.printable
    }

    mutating func noteClaim(by name: String) { known[name]?.mayClaim = true }

    mutating func noteReadOfSurroundings(by name: String) { known[name]?.hasReadSurroundings = true }

    mutating func noteViewer(_ name: String) { known[name]?.isViewer = true }

    mutating func notePolkit(answered: Bool, for name: String) { known[name]?.hasPolkitFailed = !answered }

    mutating func forget(_ name: String) { known[name] = nil }
}
