import OrientationCore
import UprightLinux
import UprightModel

/// One sensor's files, buffer or socket. It lives on its device's thread, may block it, and decides nothing.
protocol SensorHandle {
    /// Opens it in one of the sensor's ways, and closes any other.
    mutating func open(_ method: SensorReport.Method) throws(ReadFailure) -> Access
    /// Has the chip measure at least so many times a second, as far as it can. With `slows`, no more than that.
    mutating func setRate(_ hertz: Double, slows: Bool) throws(ReadFailure)
    /// Puts back whatever opening changed. The handle is not used again.
    mutating func close()
    /// Its present value: of every channel, or of one, in `x`.
    mutating func poll(channel: Int?) throws(ReadFailure) -> Vector
    /// Empties its queue, oldest scan first. Nil if the queue had overflowed.
    mutating func drain() throws(ReadFailure) -> [Scan]?
    /// Readable when the device has news.
    var descriptor: Int32? { get }
}

extension SensorHandle {
    func setRate(_ hertz: Double, slows: Bool) {}
    func close() {}
    func drain() throws(ReadFailure) -> [Scan]? { throw ReadFailure("it has no queue") }
    var descriptor: Int32? { nil }
}

/// A sensor that is open from the start, and has only its present value to give.
protocol PolledHandle: SensorHandle {
    mutating func value() throws(ReadFailure) -> Vector
}

extension PolledHandle {
    func open(_ method: SensorReport.Method) -> Access { .polled }
    mutating func poll(channel: Int?) throws(ReadFailure) -> Vector { try value() }
}

/// What a driver is given to open a sensor.
struct HandleContext {
    let sensor: Sensor
    /// Signalled when the device's orders change, so that a long wait can be cut short.
    let newOrders: EventFD
}

extension Instant {
    package static var now: Instant { Instant(seconds: Uptime.now) }
}
