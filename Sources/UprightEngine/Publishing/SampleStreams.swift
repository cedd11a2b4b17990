import OrientationCore
import UprightDBus
import UprightModel
import UprightProtocol

/// Makes the signals of live samples, at no more than their rate.
struct SampleStreams: Sendable {
    static let demand: Demand = .samples(every: Duration(seconds: 1 / Diagnostics.sampleRate))
    /// The lid's sample must be this recent to be paired with the base's.
    private static let largestSkew: Duration = .seconds(1)

    private var lastLiveSample: Instant = .distantPast
    private var lastHingeSample: Instant = .distantPast
    private var lid: SensorSample?

    /// The arguments of `Sample`, for the accelerometer that turns the screen.
    mutating func liveSample(_ chip: SensorSample, of sensor: Sensor?) -> [Value]? {
        guard Self.admit(chip, after: &lastLiveSample) else { return nil }
        let matrix = sensor?.mounting?.matrix ?? .identity
        let panel = Sample(time: chip.time.seconds, acceleration: matrix.apply(to: chip.value))
        return Diagnostics.LiveSample(sample: panel, chip: chip.value).arguments
    }

    /// The arguments of `HingeSample`: each of the base's samples, with the lid's newest.
    mutating func hingeSample(
        _ chip: SensorSample, of role: Role, in sensors: HingeSensors, isLidClosed: Bool
    ) -> [Value]? {
        if role == .displayAccelerometer { lid = chip }
        guard role == .baseAccelerometer, let lid, chip.time - lid.time < Self.largestSkew,
            Self.admit(chip, after: &lastHingeSample)
        else { return nil }
        let chips = [lid.value, chip.value]
        let mounted = zip(HingeSensors.accelerometers, chips).compactMap {
            sensors.mountings[$0]?.apply(to: $1)
        }
        return Diagnostics.HingeSample(
            time: chip.time.seconds, readings: mounted + chips, isLidClosed: isLidClosed)?.arguments
    }

    /// Starting a stream wakes the reader early, which must not be a way round the rate.
    private static func admit(_ sample: SensorSample, after last: inout Instant) -> Bool {
        guard sample.time >= last + demand.interval else { return false }
        last = sample.time
        return true
    }
}
