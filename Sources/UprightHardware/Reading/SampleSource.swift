import OrientationCore
import UprightLinux
import UprightModel

/// An open sensor. It lives on its device's thread, and may block it.
protocol SampleSource {
    /// Appends the samples since the last call, oldest first: at least one, once the device has given any.
    mutating func read(into batch: inout [SensorSample]) throws(ReadFailure)

    /// What to wait for, if the device reports changes and the last read found none.
    var waitCondition: WaitCondition? { get }
}

/// A source has nothing new until its descriptor is readable.
struct WaitCondition {
    let descriptor: Int32
    /// When it wants to be read regardless.
    var deadline: Double = .infinity
}

/// A source that has only its present value to give.
protocol PolledSource: SampleSource {
    mutating func value() throws(ReadFailure) -> Vector
}

extension PolledSource {
    var waitCondition: WaitCondition? { nil }

    mutating func read(into batch: inout [SensorSample]) throws(ReadFailure) {
        let value = try value()
        batch.append(SensorSample(time: Uptime.now, value: value, origin: .polled))
    }
}

/// What a driver is given to open a sensor.
struct SourceContext {
    let sensor: Sensor
    let memory: SensorMemory
    /// Signalled when the reader's orders change, so that a long wait can be cut short.
    let newOrders: EventFD
}

extension Vector {
    init(scalar: Double) {
        self.init(x: scalar, y: 0, z: 0)
    }

    /// The values of up to three channels. The rest are zero.
    init<Failure>(count: Int, _ channel: (Int) throws(Failure) -> Double) throws(Failure) {
        self = .zero
        for index in 0..<count { self[index] = try channel(index) }
    }
}
