import Glibc

/// Where up is and how the device is being handled, in units of gravity.
struct Handling: Sendable {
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
        let fade = exp(-interval / Tuning.recovery)
        flatness = flatness * fade + (Attitude(up: up).isLying ? 1 - fade : 0)

        // A knock counts for no more than the edge of the band, however hard it was.
        reading = newest * min(1, Tuning.gravityBand.upperBound / newest.length)
        let smoothing =
            Tuning.smoothing + Tuning.carriedSmoothing * max(0, roughness - Tuning.carriedRoughness)
        up = up + (reading - up) * (interval / (interval + smoothing))
        if movement < Tuning.resolution { up = reading }

        let excess = abs(reading.length - 1)
        jolt = max(excess, jolt * fade)
        age = min(age + interval, Tuning.roughnessMemory)
        roughness += (excess - roughness) * (interval / (interval + age))
    }

    /// Drops the motion before a gap. Having lain flat is a pose, not a motion, and is kept.
    mutating func resume(at newest: Vector) {
        let wasLying = Attitude(up: reading).isLying
        self = Handling(reading: newest)
        if wasLying { flatness = 1 }
    }
}
