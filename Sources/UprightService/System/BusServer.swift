import UprightDBus
import UprightLinux

/// The daemon's connection, with the events that every bus object needs.
final class BusServer {
    let connection: Connection
    /// The unique name of each client that leaves.
    let departures: Broadcast<String> = Broadcast()
    /// Sent when the bus has caught up, and signals that were held back can go.
    let writable: Broadcast<Void> = Broadcast()

    private let subscription: Subscription

    init(on bus: Bus, loop: EventLoop) throws(FatalError) {
        do {
            connection = try Connection(to: bus, on: loop)
        } catch {
            throw FatalError(
                bus == .session
                    ? "Cannot connect to the session bus: \(error). Run it in a desktop session, or under dbus-run-session."
                    : "Cannot connect to the system bus: \(error). Start dbus, or use --session.")
        }
        connection.onWritable = { [writable] in writable.send(()) }
        // One rule for all clients: the bus allows a connection only so many.
        subscription = Subscription(to: "NameOwnerChanged", of: .bus, where: [2: ""], on: connection) {
            [departures] arguments in
            if let client = arguments.first?.asString, client.hasPrefix(":") { departures.send(client) }
        }
    }
}
