import OrientationCore
import UprightDBus
import UprightModel
import UprightProtocol

/// Makes the signals of roll and lean, at no more than their rate.
struct AttitudeStream: Sendable {
    static let demand: Demand = .samples(every: Duration(seconds: AttitudeFilter.interval))
    private static let signalInterval: Duration = Duration(seconds: 1 / Rotation.attitudeRate)
    /// After this long without a sample, the attitude is not known.
    private static let lifetime: Duration = .seconds(1)

    private var filter: AttitudeFilter = AttitudeFilter()
    private var lastSampleTime: Instant = .distantPast
    private var sent: AttitudeFilter.Angles?
    private var lastSignalTime: Instant = .distantPast

    /// The arguments of the last signal, for a new listener, if they still hold.
    func current(at now: Instant) -> [Value]? {
        now - lastSampleTime < Self.lifetime ? sent?.arguments : nil
    }

    mutating func forget() { lastSampleTime = .distantPast }

    /// Returns the arguments of a signal, if one is due.
    mutating func add(_ chip: SensorSample, of sensor: Sensor?, at now: Instant) -> [Value]? {
        if chip.time - lastSampleTime >= Self.lifetime {
            filter = AttitudeFilter()
            sent = nil
        }
        lastSampleTime = chip.time
        let matrix = sensor?.mounting?.matrix ?? .identity
        filter.add(Sample(time: chip.time.seconds, acceleration: matrix.apply(to: chip.value)))
        guard filter.angles != sent, now - lastSignalTime >= Self.signalInterval else { return nil }
        sent = filter.angles
        lastSignalTime = now
        return sent?.arguments
    }
}
