import OrientationCore
import UprightModel
import UprightProtocol

extension SampleStream {
    /// The accelerometer that turns the screen.
    convenience init(ofDisplayIn hub: SensorHub, seat: Seat, authority: Authority, server: BusServer) {
        self.init(signal: Diagnostics.sampleSignal, seat: seat, authority: authority, server: server) {
            [hub.request(.displayAccelerometer, samples: .samples(every: Self.interval))]
        }
        hub.samples.listen { [self] role, sensor, chip in
            guard role == .displayAccelerometer else { return }
            let matrix = sensor.mounting?.matrix ?? .identity
            let panel = Sample(time: chip.time, acceleration: matrix.apply(to: chip.value))
            send(Diagnostics.LiveSample(sample: panel, chip: chip.value).arguments, at: chip.time)
        }
    }

    /// Both accelerometers of a convertible: each of the base's samples, with the lid's newest.
    convenience init(
        of hinge: HingeMonitor, in hub: SensorHub, watchLid: @escaping LidWatch.Factory, seat: Seat,
        authority: Authority, server: BusServer
    ) {
        let roles = HingeSensors.accelerometers
        var (lid, isLidClosed): (SensorSample?, Bool) = (nil, false)
        self.init(signal: Diagnostics.HingeSample.signal, seat: seat, authority: authority, server: server) {
            roles.map { hub.request($0, samples: .samples(every: Self.interval)) } + [
                watchLid { isLidClosed = $0 }
            ]
        }
        hub.samples.listen { [self] role, _, base in
            if role == .displayAccelerometer { lid = base }
            guard role == .baseAccelerometer, let lid, base.time - lid.time < 1 else { return }
            let chips = [lid.value, base.value]
            let mounted = zip(roles, chips).compactMap { hinge.sensors.mountings[$0]?.apply(to: $1) }
            let sample = Diagnostics.HingeSample(
                time: base.time, readings: mounted + chips, isLidClosed: isLidClosed)
            if let sample { send(sample.arguments, at: base.time) }
        }
    }
}
