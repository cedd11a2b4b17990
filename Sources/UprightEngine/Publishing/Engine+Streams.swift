import UprightDBus
import UprightModel
import UprightProtocol

/// The streams of motion, which are signals and no properties.
extension Engine {
    mutating func stream(_ sample: SensorSample, of role: Role, at now: Instant) {
        guard !publisher.isCongested else { return }
        if claims.isActive(.attitude), role == .displayAccelerometer,
            let arguments = attitude.add(sample, of: sensors.selection[role], at: now)
        {
            send(
                Rotation.attitudeSignal, of: Rotation.endpoint, arguments, to: claims.listeners(of: .attitude)
            )
        }
        if claims.isActive(.samples), role == .displayAccelerometer,
            let arguments = streams.liveSample(sample, of: sensors.selection[role])
        {
            send(
                Diagnostics.sampleSignal, of: Diagnostics.endpoint, arguments,
                to: claims.listeners(of: .samples))
        }
        if claims.isActive(.hingeSamples),
            let arguments = streams.hingeSample(
                sample, of: role, in: hinge.sensors, isLidClosed: lid.isClosed == true)
        {
            let listeners = claims.listeners(of: .hingeSamples)
            send(Diagnostics.HingeSample.signal, of: Diagnostics.endpoint, arguments, to: listeners)
        }
    }

    mutating func greetAttitudeListeners(among newcomers: [Claims.Newcomer], at now: Instant) {
        guard !newcomers.isEmpty, let arguments = attitude.current(at: now) else { return }
        let clients = newcomers.filter { $0.subject == .attitude }.map(\.client)
        send(Rotation.attitudeSignal, of: Rotation.endpoint, arguments, to: clients)
    }

    private mutating func send(
        _ member: String, of object: Endpoint, _ arguments: [Value], to clients: [String]
    ) {
        effects += clients.map { .sample(member: member, of: object, arguments, to: $0) }
    }
}
