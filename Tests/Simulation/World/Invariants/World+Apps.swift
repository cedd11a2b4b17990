import OrientationCore
import UprightDBus
import UprightEngine
import UprightModel
import UprightProtocol

/// The invariants of restrictions that conflict, and of the stream of roll and lean.
extension World {
    /// Degrees by which a coarse chip's attitude may be off.
    private static let attitudeError: Double = 5

    func takeAttitude(_ arguments: [Value], to name: String) throws(Violation) {
        guard let index = connections.firstIndex(where: { $0.name == name }) else { return }
        let connection = connections[index]
        guard let angles = AttitudeFilter.Angles(arguments), mayRead(connection), connection.mayClaim else {
            throw Violation(.privacy, "motion was sent to the \(connection.program)", at: now)
        }
        connections[index].attitude = (angles, now)
        // A new listener is sent the present value at once, whenever the next is due.
        guard let last = connection.attitude,
            now - last.time < listeningTime(of: connection, to: .attitude) - .seconds(2),
            angles == last.angles && now - last.time < .seconds(0.9) || now - last.time < .milliseconds(33)
        else { return }
        throw Violation(.attitude, "the \(connection.program) was sent a needless Attitude", at: now)
    }

    /// Call it once the program has had time to learn how the machine rests.
    func checkAttitude(for connection: Connection) throws(Violation) {
        let truth = Attitude(up: scene.stance.pose.gravity(in: .lid))
        if let angles = connection.attitude?.angles, abs(angles.lean - truth.lean) < Self.attitudeError,
            scene.stance.orientation == nil
                || abs((angles.roll - truth.roll).remainder(dividingBy: 360)) < Self.attitudeError
        {
            return
        }
        throw Violation(.truth, "the \(connection.program) has a wrong attitude", at: now)
    }

    /// Each restriction names one edge. A connection that has named two has left the choice to the others.
    func checkRestrictions() throws(Violation) {
        guard isRestricted else { return }
        let wishes = connections.compactMap { connection -> (id: Int, names: [String])? in
            let calls = connection.restrictions.filter { $0.session == sessions[front] }.map(\.call)
            let names = Set(calls.compactMap { $0.restriction?.mask(on: .landscape).names })
            return names.count == 1 ? (calls.map(\.id).max() ?? 0, names.flatMap(\.self)) : nil
        }
        let expected = wishes.max { $0.id < $1.id }?.names ?? InterfaceOrientationMask.all.names
        guard value(of: .rotation(.supported)).asStrings != expected else { return }
        throw Violation(.restrictions, "SupportedOrientations is not \(expected)", at: now)
    }
}
