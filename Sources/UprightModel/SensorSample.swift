import OrientationCore

/// One measurement in the chip's own axes, after scale and offset.
package struct SensorSample: Equatable, Sendable {
    /// How the value was come by, which tells whether the chip measured it anew.
    package enum Origin: Sendable {
        /// The device sent it, so it is a new measurement even if it equals the last.
        case measured
        /// Read from a register, which keeps its value until the chip next measures.
        case polled
        /// The last value again, because a device that reports changes has sent none.
        case repeated
        /// The last value again, while the scan that would confirm it is still due. It is no evidence.
        case unconfirmed
    }

    /// Seconds since boot.
    package var time: Double
    /// A sensor with one channel uses `x` alone.
    package var value: Vector
    package var origin: Origin

    package init(time: Double, value: Vector, origin: Origin) {
        self.time = time
        self.value = value
        self.origin = origin
    }
}
