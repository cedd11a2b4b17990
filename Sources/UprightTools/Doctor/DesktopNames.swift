import UprightDBus
import UprightLinux

/// The names of the desktop in use, as `XDG_CURRENT_DESKTOP` has them. sudo drops that variable and SSH
/// never sets it, so this tries the parent processes, then the claimants, then logind.
func desktopNames(claimants: [ClientProcess], connection: Connection?) -> [String] {
    let variable = "XDG_CURRENT_DESKTOP"
    let others = ProcessRecord(id: "self").ancestors + claimants.compactMap(\.record)
    let value =
        Process.environment(variable) ?? others.lazy.compactMap { $0.environment(variable) }.first
        ?? connection.flatMap(desktopOfActiveSession)
    return (value ?? "").split(separator: ":").map(String.init)
}

private func desktopOfActiveSession(on connection: Connection) -> String? {
    func property(_ name: String, of interface: String, at path: String) -> Value? {
        let logind = "org.freedesktop.login1"
        let object = Endpoint(name: logind, path: path, interface: logind + "." + interface)
        let reply = try? connection.callAndWait(
            "GetAll", of: object.properties, [.string(object.interface)], options: CallOptions(timeout: 2))
        return reply?.first?.asDictionary?[name]
    }
    let session = property("ActiveSession", of: "Seat", at: "/org/freedesktop/login1/seat/seat0")
    guard case .objectPath(let path)? = session?.asList?.last else { return nil }
    return property("Desktop", of: "Session", at: path)?.asString
}
