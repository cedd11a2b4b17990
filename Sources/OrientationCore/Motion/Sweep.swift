import Glibc

/// Follows how fast the direction of up is moving, to tell a turn that is landing from one that is passing through.
struct Sweep: Sendable {
    /// In radians a second.
    private(set) var velocity: Vector = .zero
    private var direction: Vector
    private var lastInterval: Double = 0
    private var peakSpeed: Double = 0
    /// For how long the present movement has been read closely.
    private var watchedFor: Double = 0

    init(reading: Vector) { direction = reading * (1 / reading.length) }

    /// Whether a movement is still at its full speed. A hand is fastest halfway, so as much again is to come.
    var isMidway: Bool {
        let share = watchedFor > 2 * Tuning.watchTime ? Tuning.clearlySlowedShare : Tuning.slowedShare
        return watchedFor >= Tuning.watchTime && velocity.length >= share * peakSpeed
    }

    mutating func add(_ reading: Vector, after interval: Double) {
        let newest = reading * (1 / reading.length)
        // A mean over a long interval is out of date, and must not dilute the first close reading.
        let memory = lastInterval > Tuning.watchTime ? 0 : Tuning.smoothing
        velocity = (velocity * memory + newest - direction) * (1 / (memory + interval))
        lastInterval = interval
        direction = newest
        peakSpeed = max(velocity.length, peakSpeed * exp(-interval / Tuning.peakTimeConstant))
        // One long interval gives a mean speed, which says nothing of slowing down.
        watchedFor = velocity.length > Tuning.swaySpeed ? watchedFor + min(interval, Tuning.watchTime / 2) : 0
    }
}
