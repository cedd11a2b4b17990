import OrientationCore
import UprightDBus
import UprightEngine
import UprightModel
import UprightProtocol

/// The invariants that each signal and each reply must keep.
extension World {
    /// Whether a program may learn of the room, and have its claims served.
    func mayRead(_ connection: Connection) -> Bool {
        !machine.hasLogind || isInFront(connection.program) || connection.program == .tabletSwitch
            || connection.program == .service && connection.mayClaim
    }

    func takeSignal(of property: Property, _ value: Value, to name: String?) throws(Violation) {
        guard let name else {
            if property.audience != nil {
                throw Violation(.privacy, "\(property.name) was broadcast", at: now)
            }
            broadcasts[property] = value
            return
        }
        guard let index = connections.firstIndex(where: { $0.name == name }) else { return }
        let connection = connections[index]
        guard mayRead(connection), connection.mayClaim else {
            throw Violation(.privacy, "\(property.name) was sent to the \(connection.program)", at: now)
        }
        connections[index].heard[property] = value
        if property == .sensor(.orientation), connection.granted[.accelerometer] != nil {
            try checkTurn(from: connection.orientation, to: connections[index].orientation)
        }
    }

    func takeReply(_ result: Result<[Value], BusError>, to id: Int) throws(Violation) {
        let entry = try calls.close(id, at: now)
        let values = try? result.get()
        if case .control = entry.call.request, values != nil { locks.changeTime = now }
        if entry.call.lockChange != nil, values != nil {
            locks.noteSuccess(of: entry, isRestricted: isRestricted, at: now)
        }
        guard let index = connections.firstIndex(where: { $0.name == entry.call.sender }) else { return }
        switch entry.call.request {
        case .claim(let subject):
            // A later call of its own has the last word.
            guard
                !calls.open.contains(where: {
                    $0.call.sender == entry.call.sender && $0.call.subject == subject
                })
            else { return }
            if values != nil {
                connections[index].granted[subject] = connections[index].granted[subject] ?? now
            } else if connections[index].granted[subject] == nil {
                connections[index].wanted.remove(subject)
            }
        case .release(let subject):
            connections[index].heard = connections[index].heard.filter { $0.key.audience != subject }
        case .control(.restrict) where values != nil:
            connections[index].restrictions.append(entry)
        case .query(.getAll):
            try check(values?.first?.asDictionary ?? [:], readBy: connections[index])
        case .query(.listRestrictions):
            try check(
                values?.first?.asList?.compactMap(Rotation.Restriction.init) ?? [], readBy: connections[index]
            )
        default:
            break
        }
    }

    private func check(_ values: [String: Value], readBy connection: Connection) throws(Violation) {
        for property in Property.all {
            let value = values[property.name]
            if property.isPrivate, !mayRead(connection), value != property.initialValue {
                throw Violation(.privacy, "the \(connection.program) could read \(property.name)", at: now)
            }
            // A claim that goes on after a pause is sent no light level until there is one.
            if property == .sensor(.lightLevel), value == property.initialValue { continue }
            let isListening = property.audience.map { listeningTime(of: connection, to: $0) > .seconds(2) }
            guard isListening != false, value != self.value(of: property, for: connection.program) else {
                continue
            }
            throw Violation(
                .agreement, "the \(connection.program) read a \(property.name) it was not sent", at: now)
        }
    }

    private func check(_ restrictions: [Rotation.Restriction], readBy connection: Connection)
        throws(Violation)
    {
        guard machine.hasLogind, connection.program.user != 0 else { return }
        guard restrictions.allSatisfy({ ["", "\(connection.program.user)"].contains($0.reason) }) else {
            throw Violation(.privacy, "the \(connection.program) could read another user's reason", at: now)
        }
    }

    private func checkTurn(from old: SensorOrientation?, to new: SensorOrientation?) throws(Violation) {
        guard old != nil, let new, new != old, let truth = scene.stance.orientation, new != truth,
            let chip = chip(.lid), now - scene.restingSince > .seconds(2), isFreeToTurn,
            hasSoundWitness(chip),
            now - max(locks.changeTime, chip.changeTime) > .seconds(2), now - sessionTime > .seconds(2)
        else { return }
        throw Violation(.stillness, "the screen turned to \(new.rawValue), not \(truth.rawValue)", at: now)
    }
}
