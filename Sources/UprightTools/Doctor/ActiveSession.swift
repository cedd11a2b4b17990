import Glibc
import UprightDBus

private let logind: String = "org.freedesktop.login1"

extension Connection {
    /// logind's properties of the session in front of the screen. Empty if there is none.
    func activeSession() -> [String: Value] {
        func properties(of interface: String, at path: String) -> [String: Value] {
            let object = Endpoint(name: logind, path: path, interface: logind + "." + interface)
            let reply = try? callAndWait(
                "GetAll", of: object.properties, [.string(object.interface)], options: CallOptions(timeout: 2)
            )
            return reply?.first?.asDictionary ?? [:]
        }
        let seat = properties(of: "Seat", at: "/org/freedesktop/login1/seat/seat0")
        guard case .objectPath(let path)? = seat["ActiveSession"]?.asList?.last else { return [:] }
        return properties(of: "Session", at: path)
    }
}

extension DaemonConnection {
    /// Whether the session in front is this user's. Without logind, every user counts.
    var isUserAtScreen: Bool {
        owner(of: logind) == nil || connection.activeSession()["User"]?.asList?.first == .uint32(getuid())
    }
}
