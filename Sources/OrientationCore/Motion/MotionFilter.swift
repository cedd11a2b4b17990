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
    /// The reading averaged over several strides, which leaves gravity however rough the motion is.
    private(set) var mean: Vector
    private(set) var sweep: Sweep
    /// 1 while the device lies on its back and -1 on its face, fading to 0 once it is picked up.
    private(set) var flatness: Double
    private var age: Double = 0
    private var atRestFor: Double = 0

    init(reading: Vector) {
        self.reading = reading
        up = reading
        mean = reading
        sweep = Sweep(reading: reading)
        flatness = Self.side(lainOn: reading)
    }

    /// Whether the filter has caught up with the newest reading.
    var isAtRest: Bool { reading == up }

    /// Where up will be when the present movement ends, if it is ending.
    var landing: Vector { up + sweep.velocity * Tuning.landingTime }

    var isCarried: Bool { roughness > Tuning.carriedRoughness }

    mutating func add(_ newest: Vector, after interval: Double) {
        guard interval > 0 else { return }
        let fade = exp(-interval / Tuning.recoveryTime)
        // A level device that is shaken seems to lean, but its mean stays level.
        let side = Self.side(lainOn: jolt > Tuning.carriedRoughness ? mean : up)
        flatness = flatness * fade + side * (1 - fade)

        // Clamps the size, so that one hard knock cannot dominate the filters.
        reading = newest * min(1, Tuning.gravityBand.upperBound / newest.length)
        let smoothing =
            Tuning.smoothing + Tuning.carriedSmoothing * max(0, roughness - Tuning.carriedRoughness)
        up = up + (reading - up) * (interval / (interval + smoothing))
        if (reading - up).length < Tuning.resolution { up = reading }
        atRestFor = isAtRest ? atRestFor + interval : 0
        mean = mean + (reading - mean) * (interval / (interval + Tuning.meanTimeConstant))
        if atRestFor > Tuning.restTime { mean = up }
        sweep.add(reading, after: interval)

        let excess = abs(reading.length - 1)
        jolt = max(excess, jolt * fade)
        age = min(age + interval, Tuning.roughnessTimeConstant)
        roughness += (excess - roughness) * (interval / (interval + age))
    }

    /// Restarts the filters after a gap. Flatness is kept, since the device lay flat during the gap.
    mutating func resume(at newest: Vector) {
        let side = Self.side(lainOn: reading)
        self = MotionFilter(reading: newest)
        if side != 0 { flatness = side }
    }

    private static func side(lainOn up: Vector) -> Double {
        Attitude(up: up).isLying ? (up.z > 0 ? 1 : -1) : 0
    }
}
