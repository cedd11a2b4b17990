import OrientationCore

/// One measurement in the chip's own axes, after scale and offset.
package struct SensorSample: Equatable, Sendable {
    /// How the value was come by, which tells whether the chip measured it anew.
    package enum Origin: Sendable {
        /// The device sent it, so it is a new measurement even if it equals the last.
        case measured
        /// Read from a register, which keeps its value until the chip next measures.
        case polled
        /// The last value again, which a read of one channel has just borne out.
        case verified
        /// The last value again, because a device that reports changes has sent none.
        case repeated
        /// The last value again, while the scan that would confirm it is still due. It is no evidence.
        case unconfirmed

        /// Whether the device has answered. Only such a sample shows that it works.
        package var isFromDevice: Bool { self != .repeated && self != .unconfirmed }
    }

    /// When it was measured, or last known to hold.
    package var time: Instant
    /// A sensor with one channel uses `x` alone.
    package var value: Vector
    package var origin: Origin
    /// Whether the chip, or one of its axes, seems to have stopped measuring.
    package var isFrozen: Bool = false

    package init(time: Instant, value: Vector, origin: Origin) {
        self.time = time
        self.value = value
        self.origin = origin
    }
}

extension Vector {
    package init(scalar: Double) {
        self.init(x: scalar, y: 0, z: 0)
    }

    /// The values of up to three channels. The rest are zero.
    package init<Failure>(count: Int, _ channel: (Int) throws(Failure) -> Double) throws(Failure) {
        self = .zero
        for index in 0..<count { self[index] = try channel(index) }
    }
}
