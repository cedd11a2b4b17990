import UprightDBus
import UprightModel
import UprightProtocol

/// A call whose turn has come. Queries are answered after the signals, so that the two agree.
enum Answer {
    case result(Result<[Value], BusError>, to: MethodCall)
    case query(Query, of: MethodCall)
}

/// A call's way through the engine.
///
///     asking ── polkit says yes ──► allowed ── its user is known ──► admitted ── its turn ──► answered
///        └───── polkit says no ───► decided ─────────────────────────────────── its turn ───────▲
extension Engine {
    /// A lock call that waits for polkit holds up those of other clients for this long. A password can take minutes.
    private static let lockOrderTimeout: Duration = .seconds(5)
    /// A lock call waits this long for logind to say whose lock it is.
    private static let logindTimeout: Duration = .seconds(3)

    private enum Progress {
        case done(Answer)
        case waiting(until: Instant)
    }

    /// Returns whether anything may follow from the call.
    mutating func receive(_ call: MethodCall, at now: Instant) -> Bool {
        var pending = PendingCall(call: call, session: seat.active, arrival: now, stage: .allowed)
        let ahead = calls.count(aheadOf: pending)
        if call.request.readsSurroundings {
            meet(call.sender)
            clients.noteReadOfSurroundings(by: call.sender)
        }
        if case .query(let query) = call.request, ahead == 0, !needsUser(call.sender, for: query) {
            reply(.query(query, of: call), at: now)
            return false
        }
        if case .release(let subject) = call.request {
            cancelClaims(of: call.sender, on: subject)
        } else if ahead >= CallQueue.laneLimit {
            let error = BusError(.limitsExceeded, "Too many calls of yours are waiting.")
            effects.append(.reply(to: call.id, .failure(error)))
            return false
        }
        meet(call.sender)
        if let action = call.request.action, authority.needsPolkit(under: configuration.settings) {
            pending.stage = .asking
            authority.enqueue(Question(client: call.sender, action: action), prompts: call.allowsInteraction)
            calls.append(pending)
            effects += authority.takeQuestions()
            // A call that waits for polkit changes nothing yet, so a flood of them costs little.
            return false
        }
        calls.append(pending)
        return true
    }

    private mutating func meet(_ client: String) {
        if clients.meet(client) { effects.append(.identify(client)) }
    }

    mutating func take(_ verdict: Verdict, on question: Question) {
        guard authority.close(question, with: verdict) else { return }
        clients.notePolkit(answered: verdict == .allowed || verdict == .refused, for: question.client)
        let refusal = verdict.refusal(of: question.action)
        if let refusal { effects.append(.log(.debug("\(question.client): \(refusal)"))) }
        for (index, pending) in calls.pending.enumerated() {
            guard case .asking = pending.stage, pending.call.sender == question.client,
                pending.call.request.action == question.action
            else { continue }
            calls.pending[index].stage = refusal.map { .decided(.failure($0)) } ?? .allowed
        }
    }

    /// Returns whether the engine knew the client.
    mutating func noteDeparture(of client: String, at now: Instant) -> Bool {
        guard clients.knows(client) else { return false }
        for index in calls.pending.indices where calls.pending[index].call.sender == client {
            switch (calls.pending[index].stage, calls.pending[index].lockChange) {
            // A lock outlives its caller, who need not wait for the reply.
            case (.allowed, _?): calls.pending[index].stage = .admitted(at: now)
            case (.admitted, _?): break
            default:
                calls.pending[index].stage = .decided(
                    .failure(BusError(.disconnected, "The caller has left.")))
            }
        }
        for subject in Subject.allCases { release(subject, of: client) }
        rotation.forget(client)
        authority.forget(client)
        clients.forget(client)
        return true
    }

    // MARK: Claims

    /// A claim that is given up before it was granted never starts.
    private mutating func cancelClaims(of client: String, on subject: Subject) {
        for (index, pending) in calls.pending.enumerated()
        where pending.call.sender == client && pending.lane == .claims(subject) {
            calls.pending[index].stage = .decided(.success([]))
        }
        release(subject, of: client)
    }

    private mutating func release(_ subject: Subject, of client: String) {
        guard claims.release(subject, of: client) else { return }
        effects.append(
            .log(.transition(of: "claims", from: "held", on: "\(client) releases the \(subject)", to: "none"))
        )
    }

    private mutating func grant(_ subject: Subject, to client: String, at now: Instant) {
        clients.noteClaim(by: client)
        guard claims.grant(subject, to: client, in: seat.active, at: now) else { return }
        effects.append(
            .log(.transition(of: "claims", from: "none", on: "\(client) claims the \(subject)", to: "held")))
    }

    // MARK: Going on

    /// Lets in the calls that polkit has allowed, once their callers are known.
    mutating func admitCalls(at now: Instant) {
        for index in calls.pending.indices {
            let pending = calls.pending[index]
            guard case .allowed = pending.stage, clients[pending.call.sender].isIdentified else { continue }
            if let refusal = refusal(of: pending) {
                calls.pending[index].stage = .decided(.failure(refusal))
                continue
            }
            calls.pending[index].stage = .admitted(at: now)
            if case .claim(let subject) = pending.call.request {
                grant(subject, to: pending.call.sender, at: now)
            }
        }
    }

    private func refusal(of pending: PendingCall) -> BusError? {
        // A claim on a sensor belongs to no session.
        guard let action = pending.call.request.action, action != .claimSensor else { return nil }
        if action == .readMotion, authority.isKiosk(under: configuration.settings),
            clients[pending.call.sender].user != 0
        {
            return BusError(.accessDenied, "Without polkit, only root is allowed \(action.rawValue).")
        }
        return pending.session == seat.active ? nil : Self.sessionChanged
    }

    static let sessionChanged: BusError = BusError(
        .accessDenied, "Another session came to the front meanwhile.")

    /// Carries out the calls whose turn has come. Lock calls also keep their order across clients.
    mutating func serveCalls(at now: Instant) -> [Answer] {
        calls.nextDeadline = .never
        calls.needsPose = false
        guard !calls.pending.isEmpty else { return [] }
        var answers: [Answer] = []
        var blockedLanes: Set<CallQueue.Key> = []
        var areLocksBlocked = false
        for pending in exchange(&calls.pending, with: []) {
            let isBehind =
                blockedLanes.contains(CallQueue.Key(pending)) || pending.lockChange != nil && areLocksBlocked
            switch isBehind ? .waiting(until: .never) : serve(pending, at: now) {
            case .done(let answer):
                answers.append(answer)
                calls.noteAnswered(pending)
            case .waiting(let deadline):
                calls.pending.append(pending)
                calls.nextDeadline = min(calls.nextDeadline, deadline)
                blockedLanes.insert(CallQueue.Key(pending))
                guard pending.lockChange != nil, now < pending.arrival + Self.lockOrderTimeout else {
                    continue
                }
                areLocksBlocked = true
                calls.nextDeadline = min(calls.nextDeadline, pending.arrival + Self.lockOrderTimeout)
            }
        }
        return answers
    }

    private mutating func serve(_ pending: PendingCall, at now: Instant) -> Progress {
        let call = pending.call
        switch (pending.stage, call.request) {
        case (.decided(let result), _):
            return .done(.result(result, to: call))
        case (_, .release):
            return .done(.result(.success([]), to: call))
        case (_, .declareViewer):
            clients.noteViewer(call.sender)
            return .done(.result(.success([]), to: call))
        case (.asking, _), (.allowed, _):
            return .waiting(until: .never)
        case (.admitted, .query(let query)):
            return .done(.query(query, of: call))
        case (.admitted, .claim(let subject)):
            // The claim has the deadline.
            return claims.isWaiting(subject, of: call.sender)
                ? .waiting(until: .never) : .done(.result(.success([]), to: call))
        case (.admitted(let admission), .control(let control)):
            if let deadline = wait(for: pending, admittedAt: admission, at: now) {
                return .waiting(until: deadline)
            }
            let result = Result { () throws(BusError) in
                try rotation.perform(control, for: pending, by: clients[call.sender], at: seat)
            }
            resolveRotation()
            return .done(.result(result, to: call))
        }
    }

    /// Until when a lock call waits to learn whose lock it is and how the device is held. Nil if it need not.
    private mutating func wait(for pending: PendingCall, admittedAt admission: Instant, at now: Instant)
        -> Instant?
    {
        guard let change = pending.lockChange else { return nil }
        let logindDeadline = pending.arrival + Self.logindTimeout
        if !seat.hasLogindAnswered, now < logindDeadline { return logindDeadline }
        guard rotation.needsPose(for: change, at: seat), !sensors[.displayAccelerometer].isReady else {
            return nil
        }
        // Time spent behind other calls counts, since the sensor was being read for them.
        let poseDeadline = admission + Self.firstReadingTimeout
        guard now < poseDeadline else { return nil }
        calls.needsPose = true
        return poseDeadline
    }
}
