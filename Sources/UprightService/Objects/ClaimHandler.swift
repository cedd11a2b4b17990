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

    private let subject: any Claimable
    private let authority: Authority
    private var request: AnyObject?
    private var waiting: [Call] = []

    init(for subject: any Claimable, authority: Authority, server: BusServer) {
        (self.subject, self.authority) = (subject, authority)
        server.departures.listen(forget)
    }

    func claim(_ call: Call) {
        claims.begin(call.sender)
        authority.authorize(call, for: .claimSensor) { [self] in
            guard claims.grant(call.sender) else { return call.reply() }
            Log.debug("\(call.sender) claims the \(subject.name).")
            request = request ?? subject.request()
            waiting.append(call)
            if waiting.count == 1 { subject.whenReady(perform: answerWaiting) }
            if waiting.count > Self.waitingLimit { answerWaiting() }
        }
    }

    func release(_ call: Call) {
        forget(call.sender)
        call.reply()
    }

    private func forget(_ client: String) {
        guard claims.release(client) else { return }
        Log.debug("\(client) releases the \(subject.name).")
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
