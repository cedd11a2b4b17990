import UprightDBus
import UprightLinux
import UprightModel

/// Serves one pair of `Claim` and `Release` methods: asks polkit, has the role read, and replies once it is.
final class ClaimHandler {
    /// More claims than this are answered without waiting.
    private static let waitingLimit: Int = 1024

    /// Sent just before waiting claims are answered, which is the last chance to send them the current values.
    let willReply: Broadcast<Void> = Broadcast()
    var claims: Claims = Claims()

    private let role: Role
    private let hub: SensorHub
    private let authority: Authority
    private var request: SensorHub.Request?
    private var waiting: [Call] = []

    init(for role: Role, hub: SensorHub, authority: Authority, server: BusServer) {
        (self.role, self.hub, self.authority) = (role, hub, authority)
        server.departures.listen(forget)
    }

    func claim(_ call: Call) {
        claims.begin(call.sender)
        authority.authorize(call, for: .claimSensor) { [self] in
            guard claims.grant(call.sender) else { return call.reply() }
            Log.debug("\(call.sender) claims the \(role.kind.rawValue).")
            request = request ?? hub.request(role)
            waiting.append(call)
            if waiting.count == 1 { hub.whenReady(role, perform: answerWaiting) }
            if waiting.count > Self.waitingLimit { answerWaiting() }
        }
    }

    func release(_ call: Call) {
        forget(call.sender)
        call.reply()
    }

    private func forget(_ client: String) {
        guard claims.release(client) else { return }
        Log.debug("\(client) releases the \(role.kind.rawValue).")
        for call in waiting where call.sender == client { call.reply() }
        waiting.removeAll { $0.sender == client }
        if claims.isEmpty { _ = request.take() }
    }

    private func answerWaiting() {
        guard !waiting.isEmpty else { return }
        willReply.send(())
        for call in waiting { call.reply() }
        waiting = []
    }
}
