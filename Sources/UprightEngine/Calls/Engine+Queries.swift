import OrientationCore
import UprightDBus
import UprightModel
import UprightProtocol

/// The answers to calls that change nothing. Each shows only what its caller may see.
extension Engine {
    /// Whether the answer depends on the caller's user, which the bus has yet to tell.
    func needsUser(_ client: String, for query: Query) -> Bool {
        guard !seat.isWithoutLogind, !clients[client].isIdentified else { return false }
        return switch query {
        case .get, .getAll: Request.query(query).readsSurroundings
        case .listRestrictions, .listSensors: true
        case .getStatus: false
        }
    }

    /// The answer to a `Get` from any client, if the call would neither wait nor change anything as an event.
    ///
    /// It is `mutating` only so that it runs in place. A class that holds the engine would otherwise copy all of it.
    package mutating func settledValue(of property: Property, at now: Instant) -> Value? {
        guard !property.isPrivate, calls.pending.isEmpty, now < nextDeadline else { return nil }
        return .variant(publisher.snapshot[property] ?? property.initialValue)
    }

    mutating func reply(_ answer: Answer, at now: Instant) {
        switch answer {
        case .result(let result, let call):
            effects.append(.reply(to: call.id, result))
        case .query(let query, let call):
            effects.append(.reply(to: call.id, .success([value(of: query, for: call.sender, at: now)])))
        }
    }

    private func value(of query: Query, for client: String, at now: Instant) -> Value {
        switch query {
        case .get(let property):
            .variant(value(of: property, for: client))
        case .getAll(let properties):
            .dictionary(properties.map { ($0.name, value(of: $0, for: client)) })
        case .listRestrictions:
            .array(of: Rotation.Restriction.signature, restrictions(for: clients[client].user).map(\.value))
        case .listSensors(let activities):
            .array(
                of: "a{sv}",
                sensors.selection.candidates.map {
                    report(on: $0, activities[$0.sensor.key], for: client, at: now).value
                })
        case .getStatus:
            status(for: client).value
        }
    }

    private func value(of property: Property, for client: String) -> Value {
        let isHidden = property.isPrivate && !seat.mayRead(clients[client])
        return (isHidden ? nil : publisher.snapshot[property]) ?? property.initialValue
    }

    /// A reason can name a film or a document, so it is for its own user and root.
    private func restrictions(for user: UserID?) -> [Rotation.Restriction] {
        rotation.restrictions(in: seat.active).map { entry in
            let mayRead = seat.isWithoutLogind || user == 0 || user != nil && user == entry.user
            return Rotation.Restriction(
                cookie: entry.cookie, owner: entry.owner,
                orientations: entry.orientations.mask(on: rotation.state.inputs.panel),
                reason: mayRead ? entry.reason : "")
        }
    }

    private func report(on candidate: Candidate, _ activity: Activity?, for client: String, at now: Instant)
        -> SensorReport
    {
        var report = candidate.report
        let chip = sensors.chips[candidate.sensor]
        report.activity.isRunning = sensors.isRunning(candidate.sensor)
        report.activity.isFrozen = chip.isFrozen
        report.activity.frozenAxis = chip.frozenAxes
        activity?.fill(&report, at: now)
        // A sandbox that was granted only this call's bus name must learn nothing of the surroundings from it.
        let mayRead = seat.mayRead(clients[client]) && clients[client].hasReadSurroundings
        if [.light, .proximity, .compass].contains(report.kind), !mayRead {
            // The first two show when the reading changes, and the last can quote one.
            report.activity.sampleAge = nil
            report.activity.unchangedFor = nil
            report.activity.lastError = nil
        }
        return report
    }

    private func status(for client: String) -> DaemonStatus {
        let inputs = rotation.state.inputs
        let lock = rotation.locks[seat.activeName]
        var status = DaemonStatus()
        status.configurationPath = configuration.path
        status.configurationProblems = configuration.problems
        status.settings = configuration.settings.values
        status.panel = inputs.panel
        status.panelOrientation = inputs.upright
        status.screen = inputs.screen
        status.baseSensor = sensors.selection[.baseAccelerometer]?.id
        status.lockUser = lock?.user
        status.lockProgram = lock?.program
        status.setAside = rotation.setAside(in: seat.active).map(\.cookie)
        status.lockedOrientation = lock.map { InterfaceOrientation($0.orientation, panel: inputs.panel) }
        status.hasPolkitFailed = clients[client].hasPolkitFailed
        for kind in SensorKind.proxied { status.claims[kind] = claims.holders(of: Subject(kind)) }
        status.appClaims = Set(claims.holders(of: .rotation) + claims.holders(of: .attitude)).subtracting(
            claims.holders(of: .accelerometer)
        )
        .sorted()
        status.claims[.accelerometer]? += status.appClaims
        return status
    }
}
