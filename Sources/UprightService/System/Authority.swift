import UprightDBus
import UprightLinux
import UprightProtocol
import UprightSettings

/// Asks polkit about callers, without ever waiting for it.
///
/// Calls of one client that need the same action share a question, and go on in the order that they came.
final class Authority {
    enum Policy {
        case askPolkit
        /// There is no polkit: anyone may claim and rotate, and only root may see raw motion.
        case kiosk
        /// On a session bus all clients are the same user.
        case allowAll
    }

    private struct Question: Hashable {
        let client: String
        let action: PolkitAction
    }

    private typealias PendingCall = (call: Call, session: Session?, proceed: () throws(BusError) -> Void)

    private static let polkit: Endpoint = Endpoint(
        name: "org.freedesktop.PolicyKit1", path: "/org/freedesktop/PolicyKit1/Authority",
        interface: "org.freedesktop.PolicyKit1.Authority")
    /// The bus lets a connection wait for 128 replies. The rest are left for other calls.
    private static let questionsAtOnce: Int = 96
    /// Password prompts can stay open for minutes, and must not crowd out claims.
    private static let promptsAtOnce: Int = 8
    private static let callsPerQuestion: Int = 256
    private static let promptTimeout: Double = 300

    private var policy: Policy = .askPolkit
    private let seat: Seat
    private let connection: Connection
    private var pendingCalls: [Question: [PendingCall]] = [:]
    private var queue: [Question] = []
    private var questionsOut: Int = 0
    private var promptsOut: Int = 0

    init(on bus: Bus, server: BusServer, seat: Seat, settings: Broadcast<Settings>) {
        (connection, self.seat) = (server.connection, seat)
        settings.listen { [self] in
            policy = bus == .session ? .allowAll : $0.requiresPolkit ? .askPolkit : .kiosk
        }
        server.departures.listen(forget)
    }

    /// Runs `proceed` if the caller may take the action. Otherwise, or if it throws, the call fails.
    func authorize(
        _ call: Call, for action: PolkitAction, then proceed: @escaping () throws(BusError) -> Void
    ) {
        // A claim belongs to no session.
        let pending = (call, action == .claimSensor ? nil : seat.active, proceed)
        if policy == .allowAll || policy == .kiosk && action != .readMotion {
            return conclude(pending, refusal: nil)
        }
        let question = Question(client: call.sender, action: action)
        guard pendingCalls[question]?.count ?? 0 < Self.callsPerQuestion else {
            return call.fail(BusError(.limitsExceeded, "Too many calls of yours are waiting for polkit."))
        }
        if pendingCalls[question] == nil { queue.append(question) }
        pendingCalls[question, default: []].append(pending)
        askQueued()
    }

    /// Drops the calls of a client that has left.
    private func forget(_ client: String) {
        for action in PolkitAction.allCases { pendingCalls[Question(client: client, action: action)] = nil }
        queue.removeAll { $0.client == client }
    }

    private func askQueued() {
        while questionsOut < Self.questionsAtOnce, !queue.isEmpty {
            let question = queue.removeFirst()
            let prompts =
                pendingCalls[question]?.first?.call.allowsInteraction == true
                && promptsOut < Self.promptsAtOnce
            questionsOut += 1
            promptsOut += prompts ? 1 : 0
            ask(question, prompts: prompts) { [self] refusal in
                questionsOut -= 1
                promptsOut -= prompts ? 1 : 0
                if let refusal { Log.debug("\(question.client): \(refusal)") }
                for pending in pendingCalls.removeValue(forKey: question) ?? [] {
                    conclude(pending, refusal: refusal)
                }
                askQueued()
            }
        }
    }

    private func ask(
        _ question: Question, prompts: Bool, mayRetry: Bool = true,
        completion: @escaping (_ refusal: String?) -> Void
    ) {
        let action = question.action.rawValue
        guard policy == .askPolkit else {
            return connection.user(of: question.client) { user in
                completion(user == 0 ? nil : "Without polkit, only root is allowed \(action).")
            }
        }
        let subject = Value.structure([
            .string("system-bus-name"), .dictionary([("name", .string(question.client))]),
        ])
        var options = CallOptions(startsService: true)
        if prompts { options.timeout = Self.promptTimeout }
        let deadline = Uptime.awake + options.timeout
        connection.call(
            "CheckAuthorization", of: Self.polkit,
            [subject, .string(action), .array(of: "{ss}", []), .uint32(prompts ? 1 : 0), .string("")],
            options: options
        ) { [self] reply in
            switch reply {
            case .success(let values):
                let isAllowed = values.first?.asList?.first?.asBool == true
                completion(
                    isAllowed ? nil : "Polkit does not allow \(action). It needs an active local session.")
            case .failure(let error) where error.name == .noReply && mayRetry && Uptime.awake < deadline:
                // Polkit left the bus, as in an upgrade. Some desktops never repeat a refused claim.
                ask(question, prompts: prompts, mayRetry: false, completion: completion)
            case .failure(let error):
                completion("\(PolkitAction.outagePrefix) about \(action): \(error)")
            }
        }
    }

    private func conclude(_ pending: PendingCall, refusal: String?) {
        do throws(BusError) {
            if let refusal { throw BusError(.accessDenied, refusal) }
            guard pending.session ?? seat.active == seat.active else {
                throw BusError(.accessDenied, "Another session came to the front meanwhile.")
            }
            try pending.proceed()
        } catch {
            pending.call.fail(error)
        }
    }
}

extension Connection {
    /// Asks the bus which user a client runs as.
    func user(of client: String, completion: @escaping (UInt32?) -> Void) {
        call("GetConnectionUnixUser", of: .bus, [.string(client)]) {
            completion(try? $0.get().first?.asUInt32)
        }
    }
}
