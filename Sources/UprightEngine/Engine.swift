import OrientationCore
import UprightDBus
import UprightModel
import UprightProtocol

/// All that the daemon decides on its main thread. It does no I/O and reads no clock.
///
/// An event is handled in three steps. Whatever has timed out is brought up to date. The event changes the state.
/// Then `settle` works out everything that follows from the state, always in the same order:
///
///     calls that can go on ─► readers' orders ─► files to save ─► snapshot and signals ─► replies
package struct Engine: Sendable {
    /// A claim or a lock waits this long for a first reading. Some clients block their interface meanwhile.
    package static let firstReadingTimeout: Duration = .milliseconds(1500)

    /// When to send `Event.deadline`, unless another event comes first.
    package private(set) var nextDeadline: Instant = .never

    var configuration: Configuration = Configuration()
    var display: Display = Display()
    var seat: Seat = Seat()
    var clients: Clients = Clients()
    var authority: Authority
    var calls: CallQueue = CallQueue()
    var claims: Claims = Claims()
    var sensors: SensorTable
    var rotation: RotationPolicy
    var hinge: HingeMonitor
    var lid: LidWatch = LidWatch()
    var streams: SampleStreams = SampleStreams()
    var attitude: AttitudeStream = AttitudeStream()
    var publisher: Publisher = Publisher()
    /// The effects of the event that is being handled.
    var effects: [Effect] = []

    /// - Parameters:
    ///   - trustsEveryone: True on a session bus, all of whose clients are one user.
    ///   - saved: What the last daemon saved.
    package init(trustsEveryone: Bool = false, saved: [StateFile: [[String]]] = [:]) {
        authority = Authority(trustsEveryone: trustsEveryone)
        sensors = SensorTable(chips: ChipStore(lines: saved[.chips] ?? []))
        rotation = RotationPolicy(locks: LockStore(lines: saved[.locks] ?? []))
        hinge = HingeMonitor(remembering: HingeMemory(lines: saved[.hinge] ?? []))
    }

    /// Whether the daemon may take its name. A stored lock must be in force before a desktop asks.
    package var isReadyToServe: Bool { rotation.locks.sessions.isEmpty || seat.hasLogindAnswered }

    package mutating func handle(_ event: Event, at now: Instant) -> [Effect] {
        if now >= nextDeadline {
            expire(at: now)
            settle(at: now)
        }
        if apply(event, at: now) { settle(at: now) }
        return exchange(&effects, with: [])
    }

    private mutating func expire(at now: Instant) {
        if now >= seat.sleepDeadline { note(.resumed, at: now) }
        if sensors.expire(at: now) { select() }
        hinge.expire(at: now)
    }

    /// Returns whether anything may follow from the event.
    private mutating func apply(_ event: Event, at now: Instant) -> Bool {
        switch event {
        case .started:
            sensors.start()
            select()
        case .deadline:
            return false
        case .configured(let new):
            configuration = new
            effects.append(.rescan)
            select()
        case .catalog(let catalog):
            sensors.catalog = catalog
            select()
        case .display(let new):
            display = new
        case .reports(let reports, let sensor, let serial):
            take(reports, from: sensor, serial: serial, at: now)
        case .call(let call):
            return receive(call, at: now)
        case .clientLeft(let client):
            return noteDeparture(of: client, at: now)
        case .identified(let client, let user, let program):
            clients.identify(client, as: user, program: program)
        case .verdict(let verdict, let question):
            take(verdict, on: question)
        case .congestion(let isCongested):
            publisher.isCongested = isCongested
        case .logind(let event):
            note(event, at: now)
        case .lid(let isClosed):
            lid.note(isClosed, at: now)
        }
        return true
    }

    private mutating func select() {
        effects += sensors.select(under: configuration.settings).map(Effect.log)
        hinge.select(from: sensors.selection, under: configuration.settings)
    }

    private mutating func take(
        _ reports: [ReaderReport], from sensor: SensorKey, serial: Int?, at now: Instant
    ) {
        // Health comes first, since a sensor that has recovered takes its place back with the reading beside it.
        if sensors.noteHealth(in: reports, of: sensor, serial: serial) { select() }
        if reports.contains(.vanished) { effects.append(.rescan) }
        guard let role = sensors.role(ofOrder: serial) else { return }
        for report in reports {
            switch report {
            case .reading(let reading):
                sensors.note(reading, for: role, at: now)
                if role == .light { publisher.repeatsLight = true }
            case .sample(let sample):
                sensors.note(sample, for: role, at: now)
                hinge.add(sample, of: role, at: now)
                stream(sample, of: role, at: now)
            case .health, .vanished:
                break
            }
        }
    }

    private mutating func note(_ event: LogindEvent, at now: Instant) {
        let before = seat.description
        seat.note(event, at: now)
        switch event {
        case .appeared:
            effects += rotation.locks.sessions.map(Effect.checkSession)
        case .activated(let name):
            rotation.locks.adoptEarlyChange(for: name)
        case .ended(let name):
            rotation.locks[name] = nil
        case .sleeping, .resumed:
            // Also on waking, in case the sleep was not announced: some buffers do not survive one.
            sensors.stopReading(resumingAt: event == .resumed ? now : nil)
            hinge.noteSleep()
            // Closing the lid can put the machine to sleep before the next question.
            lid.askSoon()
            if event == .resumed { effects.append(.rescan) }
        case .absent, .user:
            break
        }
        guard seat.description != before else { return }
        effects.append(.log(.transition(of: "seat", from: before, on: "logind", to: seat.description)))
    }

    // MARK: What follows from the state

    mutating func settle(at now: Instant) {
        resolveRotation()
        admitCalls(at: now)
        pauseClaims(at: now)
        lid.isWanted = claims.isActive(.hinge) && hinge.isAvailable || claims.isActive(.hingeSamples)
        if let transition = hinge.update(isWanted: claims.isActive(.hinge), isLidClosed: lid.isClosed) {
            effects.append(.log(transition))
        }
        if !claims.isActive(.attitude) || seat.isAsleep { attitude.forget() }
        let newcomers = takeNewcomers(at: now)
        let answers = serveCalls(at: now)

        effects += authority.takeQuestions()
        if lid.takeQuestion(at: now) { effects.append(.askLid) }
        if let orders = sensors.order(Role.allCases.map(demand), at: now) { effects.append(.read(orders)) }
        if let lines = rotation.locks.takeUnsavedLines() { effects.append(.save(.locks, lines: lines)) }
        if let lines = sensors.chips.takeUnsavedLines() { effects.append(.save(.chips, lines: lines)) }
        if let lines = hinge.takeUnsavedLines() { effects.append(.save(.hinge, lines: lines)) }
        publisher.publish(snapshot(at: now), to: claims, greeting: newcomers, at: now, into: &effects)
        greetAttitudeListeners(among: newcomers, at: now)
        for answer in answers { reply(answer, at: now) }

        nextDeadline = min(
            seat.sleepDeadline, sensors.nextDeadline, hinge.nextDeadline, lid.nextQuestion,
            claims.nextDeadline,
            calls.nextDeadline, publisher.nextDeadline)
    }

    mutating func resolveRotation() {
        let warning = rotation.resolve(
            posture: sensors[.displayAccelerometer].reading?.posture, settings: configuration.settings,
            display: display, seat: seat)
        if let warning { effects.append(.log(warning)) }
    }

    /// Nil if the role is not to be read. Otherwise the samples that are wanted besides its readings.
    private func demand(on role: Role) -> Demand? {
        guard !seat.isAsleep else { return nil }
        let isStreamed =
            role == .displayAccelerometer && claims.isActive(.samples)
            || role.kind == .accelerometer && claims.isActive(.hingeSamples)
        let givesAttitude = role == .displayAccelerometer && claims.isActive(.attitude)
        let samples = hinge.demand(on: role).merged(with: isStreamed ? SampleStreams.demand : .off)
            .merged(with: givesAttitude ? AttitudeStream.demand : .off)
        let isClaimed = claims.isActive(role) || role == .displayAccelerometer && calls.needsPose
        return isClaimed || samples != .off ? samples : nil
    }

    private mutating func pauseClaims(at now: Instant) {
        claims.pause(at: now) { [seat, clients] client, subject, session in
            if subject.isStream { return session != seat.active }
            // Root and services too follow the motion only of the session in which they asked for it.
            let isElsewhere =
                subject == .attitude && session != seat.active && !seat.isInFront(clients[client])
            return isElsewhere || !seat.mayRead(clients[client])
        }
    }

    /// The claimants who have waited for their first values, and are to be sent them now.
    private mutating func takeNewcomers(at now: Instant) -> [Claims.Newcomer] {
        claims.takeNewcomers(at: now) { [sensors, hinge] subject in
            subject == .hinge ? hinge.isReady : subject.role.map { sensors[$0].isReady } ?? true
        }
    }

    private func snapshot(at now: Instant) -> Snapshot {
        var snapshot = Snapshot(rotation: rotation.state, sensors: sensors, hinge: hinge.properties)
        snapshot.isFollowed = claims.hasActiveClaimant(of: .accelerometer) { !clients[$0].isViewer }
        return snapshot
    }
}
