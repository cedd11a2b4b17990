import Glibc

/// Filters readings into the direction of up and measures of shaking, in units of gravity.
struct MotionFilter: Sendable {
    /// The newest reading.
    private(set) var reading: Vector
    /// The reading with tremor filtered out.
    private(set) var up: Vector
    /// The recent mean of how far a reading's size strays from gravity. Turning alone adds none.
    private(set) var roughness: Double = 0
    /// The fading peak of the same.
    private(set) var jolt: Double = 0
    /// 1 while the device lies flat, fading to 0 once it is picked up.
    private(set) var flatness: Double
    private var age: Double = 0

    init(reading: Vector) {
        self.reading = reading
        up = reading
        flatness = Attitude(up: reading).isLying ? 1 : 0
    }

    /// How far the filter lags the newest reading. It grows with speed, and is zero at rest.
    var movement: Double { (reading - up).length }

    var isCarried: Bool { roughness > Tuning.carriedRoughness }

    mutating func add(_ newest: Vector, after interval: Double) {
        guard interval > 0 else { return }
        let fade = exp(-interval / Tuning.recoveryTime)
        flatness = flatness * fade + (Attitude(up: up).isLying ? 1 - fade : 0)

        // Clamps the size, so that one hard knock cannot dominate the filters.
        reading = newest * min(1, Tuning.gravityBand.upperBound / newest.length)
        let smoothing =
            Tuning.smoothing + Tuning.carriedSmoothing * max(0, roughness - Tuning.carriedRoughness)
        up = up + (reading - up) * (interval / (interval + smoothing))
        if movement < Tuning.resolution { up = reading }

        let excess = abs(reading.length - 1)
        jolt = max(excess, jolt * fade)
        age = min(age + interval, Tuning.roughnessTimeConstant)
        roughness += (excess - roughness) * (interval / (interval + age))
    }

    /// Restarts the filters after a gap. Flatness is kept, since the device lay flat during the gap.
    mutating func resume(at newest: Vector) {
        let wasLying = Attitude(up: reading).isLying
        self = MotionFilter(reading: newest)
        if wasLying { flatness = 1 }
    }
}
