import OrientationCore

/// Makes samples of the reads of an accelerometer whose driver waits for a new measurement of each axis.
///
/// A turn takes two measurements, so that a stray one turns nothing, and a second read would be half a second late.
/// But one such read holds two: x, and y after it. A quarter turn changes both. If the two also add up to gravity,
/// the device has been in that pose from the one measurement to the other.
struct SlowReads: Sendable {
    /// The least change of an axis that is part of a turn, as a share of gravity.
    private static let turnedShare: Double = 0.25
    /// Offset and gain errors make gravity's size differ by up to this share between poses.
    private static let steadyShare: Double = 0.15

    /// The last value that two reads agreed on. A read in mid-turn mixes two poses.
    private var pose: Vector?
    private var last: Vector?

    /// - Parameter duration: The time that the read took. Its last two thirds were those of x and y.
    mutating func samples(of value: Vector, readIn duration: Duration, at now: Instant) -> [SensorSample] {
        if let last, (value - last).length < Self.turnedShare * value.length { pose = value }
        last = value
        let times = isTurn(to: value) ? [now - duration / 3, now] : [now]
        return times.map { SensorSample(time: $0, value: value, origin: .measured) }
    }

    private func isTurn(to value: Vector) -> Bool {
        guard let pose, abs(value.length - pose.length) < Self.steadyShare * pose.length else { return false }
        let change = value - pose
        return min(abs(change.x), abs(change.y)) > Self.turnedShare * pose.length
    }
}
