import OrientationCore

/// Makes samples of the reads of an accelerometer whose driver waits for a new measurement of each axis.
///
/// A turn takes two measurements, so that a stray one turns nothing, and a second read would be half a second late.
/// But one such read holds two: y, and x after it. A quarter turn changes both, so they can confirm each other.
/// They say nothing of speed, so a slow half turn can be taken for a quarter turn on its way.
struct SlowReads: Sendable {
    /// The least change of an axis that is part of a turn, as a share of gravity.
    private static let turnedShare: Double = 0.25
    /// Offset and gain errors make gravity's size differ by up to this share between poses.
    private static let steadyShare: Double = 0.15
    /// The ratio of the smaller axis to the larger at 20° from square.
    private static let squareRatio: Double = 0.36

    /// The last value that two reads agreed on, until a turn leaves it. A read in mid-turn mixes two poses.
    private var pose: Vector?
    private var last: Vector?

    /// - Parameter duration: The time that the read took. Its last two thirds were those of y and x.
    mutating func samples(of value: Vector, readIn duration: Duration, at now: Instant) -> [SensorSample] {
        if let last, (value - last).length < Self.turnedShare * value.length { pose = value }
        last = value
        guard duration >= ReadCost.waitingRead, isQuarterTurn(to: value) else {
            return [SensorSample(time: now, value: value, origin: .polled)]
        }
        pose = nil
        return [now - duration / 3, now].map { SensorSample(time: $0, value: value, origin: .measured) }
    }

    private func isQuarterTurn(to value: Vector) -> Bool {
        guard let pose else { return false }
        let change = value - pose
        let haveBothChanged = min(abs(change.x), abs(change.y)) > Self.turnedShare * pose.length
        let isGravity = abs(value.length - pose.length) < Self.steadyShare * pose.length
        let isSquare = min(abs(value.x), abs(value.y)) < Self.squareRatio * max(abs(value.x), abs(value.y))
        return haveBothChanged && isGravity && isSquare
    }
}
