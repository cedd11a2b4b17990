import OrientationCore
import UprightDBus
import UprightEngine
import UprightModel
import UprightProtocol

/// Everything around the daemon's real engine and readers, on a virtual clock: chips, clients, logind and polkit.
package final class World {
    /// So many wake-ups without time passing are a busy loop.
    private static let spinLimit: Int = 1000

    package private(set) var now: Instant = Instant(seconds: 100)
    /// Takes each line of the daemon's log.
    package var onLog: ((LogEntry) -> Void)?

    let machine: Machine
    var scene: Scene = Scene()
    let readers: [VirtualReader]
    var connections: [Connection] = []
    /// The last value of each property that was broadcast.
    var broadcasts: [Property: Value] = [:]
    var front: Person = .owner
    var sessions: [Person: String] = [.owner: "1", .guest: "2"]
    var polkitDelay: Duration = .milliseconds(2)
    var isAsleep: Bool = false
    /// When the daemon was last kept from its work, or another user came to the front.
    var upheavalTime: Instant = .distantPast
    /// When another session last came to the front.
    var sessionTime: Instant = .distantPast
    var nextSlowCheck: Instant = .distantPast
    var calls: CallLedger = CallLedger()
    var locks: LockModel = LockModel()
    var keyboard: KeyboardWatch = KeyboardWatch()
    /// The last number that was given to a connection or a session.
    var lastNumber: Int = 2

    private var engine: Engine = Engine()
    private var files: [StateFile: [[String]]] = [:]
    /// The answers of logind, polkit and the bus that are on their way, earliest first.
    private var mail: [(time: Instant, event: Event)] = []

    package init(_ machine: Machine) {
        self.machine = machine
        readers = Part.allCases.compactMap { part in machine.parts[part].map { VirtualReader(Chip(part, $0)) }
        }
        connections = Program.allCases.map(connect)
        startDaemon()
    }

    /// What a program was last told of a property.
    package func value(of property: Property, for program: Program = .desktop) -> Value {
        property.audience == nil
            ? broadcasts[property] ?? property.initialValue : connections[program.rawValue][property]
    }

    /// The last roll and lean that a program was sent.
    package func attitude(for program: Program) -> AttitudeFilter.Angles? {
        connections[program.rawValue].attitude?.angles
    }

    /// How a sensor is being read. Nil if it is closed.
    package func method(of part: Part) -> SensorReport.Method? { chip(part)?.method }

    func chip(_ part: Part) -> Chip? { readers.first { $0.chip.part == part }?.chip }

    func connect(_ program: Program) -> Connection {
        lastNumber += 1
        return Connection(program: program, name: ":1.\(lastNumber)")
    }

    func startDaemon() {
        engine = Engine(saved: files)
        mail = []
        broadcasts = [:]
        upheavalTime = now
        for reader in readers { reader.reset() }
        var configuration = Configuration()
        configuration.settings = machine.settings
        post(.configured(configuration))
        post(.catalog(catalog))
        post(.logind(machine.hasLogind ? .appeared : .absent))
        announceFront()
        post(.started)
    }

    func announceFront() {
        guard machine.hasLogind, let session = sessions[front] else { return }
        sessionTime = now
        post(.logind(.activated(session: session)))
        post(.logind(.user(front.rawValue, ofSession: session)), after: .milliseconds(3))
    }

    var catalog: Catalog {
        var catalog = Catalog()
        for sensor in readers.filter(\.chip.isPlugged).map(\.chip.sensor) {
            catalog[sensor.device.sysPath] = [sensor]
        }
        return catalog
    }

    // MARK: Time

    func post(_ event: Event, after delay: Duration = .zero) {
        let time = now + delay
        mail.insert((time, event), at: mail.firstIndex { $0.time > time } ?? mail.endIndex)
    }

    /// Lets time pass in which the daemon does not run.
    func skip(_ duration: Duration, chipsRun: Bool) {
        now = now + duration
        upheavalTime = now
        for chip in readers.map(\.chip) {
            if chipsRun { chip.advance(to: now, in: scene) } else { chip.skip(to: now) }
        }
    }

    /// Runs the daemon, and checks the invariants whenever it has nothing more to do at one instant.
    func run(for duration: Duration) throws(Violation) {
        let end = now + duration
        var spins = 0
        while true {
            let (time, reader) = nextWakeUp()
            if time > now {
                try checkInvariants()
                guard now < end else { break }
                now = min(time, end)
                spins = 0
                if time > end { continue }
            }
            spins += 1
            guard spins < Self.spinLimit else { throw Violation(.rest, "the daemon spins", at: now) }
            if let reader {
                try run(reader)
            } else {
                try handle(mail.first?.time == time ? mail.removeFirst().event : .deadline)
            }
        }
        for reader in readers { reader.chip.advance(to: now, in: scene) }
    }

    /// With the reader that is due then, unless it is the engine.
    private func nextWakeUp() -> (time: Instant, reader: VirtualReader?) {
        var next: (time: Instant, reader: VirtualReader?) = (
            min(engine.nextDeadline, mail.first?.time ?? .never), nil
        )
        for reader in readers {
            let time = reader.nextWakeUp(in: scene)
            if time < next.time { next = (time, reader) }
        }
        return next
    }

    private func run(_ reader: VirtualReader) throws(Violation) {
        for (step, serial) in reader.run(in: scene, at: now) {
            for entry in step.log { onLog?(entry) }
            guard !step.reports.isEmpty else { continue }
            try handle(.reports(step.reports, from: reader.chip.key, serial: serial))
        }
    }

    // MARK: The engine's shell

    private func handle(_ event: Event) throws(Violation) {
        for effect in engine.handle(event, at: now) { try perform(effect) }
    }

    private func perform(_ effect: Effect) throws(Violation) {
        switch effect {
        case .reply(let id, let result):
            try takeReply(result, to: id)
        case .signal(let changes, let name):
            for (property, value) in changes { try takeSignal(of: property, value, to: name) }
        case .sample(_, _, let arguments, let name):
            try takeAttitude(arguments, to: name)
        case .read(let orders):
            for reader in readers { reader.follow(orders.first { $0.sensor.key == reader.chip.key }) }
        case .rescan:
            post(.catalog(catalog))
        case .identify(let name):
            post(
                .identified(name, user: connections.first { $0.name == name }?.program.user),
                after: .milliseconds(1))
        case .askPolkit(let question, _):
            // Each program's answers take a little longer than the one's before, so that they overtake.
            let index = connections.firstIndex { $0.name == question.client }
            let isAllowed = index.map { polkitAllows(question.action, to: $0) } ?? false
            post(
                .verdict(isAllowed ? .allowed : .refused, on: question),
                after: polkitDelay * ((index ?? 0) % 3 + 1))
        case .askLid:
            post(
                .lid(isClosed: machine.hasLogind ? scene.isLidClosed(at: now) : nil), after: .milliseconds(1))
        case .checkSession(let name):
            if !sessions.values.contains(name) { post(.logind(.ended(session: name))) }
        case .save(let file, let lines):
            files[file] = lines
        case .log(let entry):
            onLog?(entry)
        }
    }

    private func polkitAllows(_ action: PolkitAction, to index: Int) -> Bool {
        let program = connections[index].program
        let isAllowed =
            isInFront(program) || program == .tabletSwitch || program == .service && action == .claimSensor
        if isAllowed, action == .claimSensor { connections[index].mayClaim = true }
        return isAllowed
    }

    func isInFront(_ program: Program) -> Bool { program.user == front.rawValue }
}
