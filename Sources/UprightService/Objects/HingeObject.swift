import UprightDBus
import UprightLinux
import UprightProtocol

/// `org.upright.Hinge1`. Everyone is told of `Available`, and claimants of the rest.
final class HingeObject: BusObject {
    let path: String = Hinge.endpoint.path
    let interface: Interface = Hinge.interface

    private let monitor: HingeMonitor
    private let connection: Connection
    private let handler: ClaimHandler
    private var published: HingeProperties = HingeProperties()

    init(monitor: HingeMonitor, authority: Authority, server: BusServer) {
        (self.monitor, connection) = (monitor, server.connection)
        handler = ClaimHandler(for: monitor, authority: authority, server: server)
        handler.willReply.listen { [self] in
            for client in handler.claims.takeNewcomers() { emit([.isTabletMode, .angle], to: client) }
        }
        monitor.updates.listen(publish)
        server.writable.listen(publish)
    }

    func property(_ name: String) -> Value? {
        Hinge.Property(rawValue: name).map { monitor.properties[$0] }
    }

    func handle(_ call: Call) {
        call.member == Hinge.Method.claim.rawValue ? handler.claim(call) : handler.release(call)
    }

    /// While the bus is behind, changes gather into one signal.
    private func publish() {
        guard !connection.isCongested, published != monitor.properties else { return }
        let changed = Hinge.Property.allCases.filter { published[$0] != monitor.properties[$0] }
        published = monitor.properties
        for client in handler.claims.listeners {
            emit(changed.filter { $0 != .isAvailable && $0 != .isChecked }, to: client)
        }
        emit(changed.filter { $0 == .isAvailable || $0 == .isChecked }, to: nil)
    }

    private func emit(_ properties: [Hinge.Property], to client: String?) {
        connection.emitChanges(
            properties.map { ($0.rawValue, monitor.properties[$0]) }, of: Hinge.endpoint, to: client)
    }
}
