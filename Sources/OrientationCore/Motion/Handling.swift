import Glibc

/// Where up is and how roughly the device is being handled, in units of gravity.
struct Handling: Sendable {
    /// The newest reading.
    private(set) var reading: Vector
    /// The reading with tremor filtered out.
    private(set) var up: Vector
    /// The recent mean of how far a reading's size strays from gravity. Turning alone adds none.
    private(set) var roughness: Double = 0
    /// Seconds since the device last lay flat.
    private(set) var sinceFlat: Double = .infinity

    init(reading: Vector) {
        self.reading = reading
        up = reading
    }

    /// How far the filter lags the newest reading: zero once the device has stopped.
    var movement: Double { (reading - up).length }

    mutating func add(_ newest: Vector, after interval: Double) {
        sinceFlat = abs(Attitude(up: up).lean) > Tuning.lyingLean ? 0 : sinceFlat + interval
        // A knock counts for no more than the edge of the band, however hard it was.
        reading = newest * min(1, Tuning.gravityBand.upperBound / newest.length)
        up = up + (reading - up) * (interval / (interval + Tuning.smoothing))
        if movement < Tuning.resolution { up = reading }
        roughness += (abs(reading.length - 1) - roughness) * (1 - exp(-interval / Tuning.roughnessMemory))
    }

    /// Drops the motion before a gap. Having lain flat is a pose, and is kept.
    mutating func resume(at newest: Vector) {
        let wasFlat = abs(Attitude(up: reading).lean) > Tuning.lyingLean
        self = Handling(reading: newest)
        if wasFlat { sinceFlat = 0 }
    }
}
