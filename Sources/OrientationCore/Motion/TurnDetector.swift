/// Decides when another edge has been uppermost for long enough to show it.
///
///              another edge is up            it lasts for the wait
///     shown ───────────────────────► pending ─────────────────────► shown, the new edge
///       ▲── flat, diagonal or back ─────┘
struct TurnDetector: Sendable {
    private(set) var orientation: SensorOrientation?
    private let sensitivity: Sensitivity
    private var pending: Debouncer<SensorOrientation> = Debouncer()

    init(sensitivity: Sensitivity, orientation: SensorOrientation?) {
        self.sensitivity = sensitivity
        self.orientation = orientation
    }

    var isPending: Bool { pending.value != nil }

    /// Answers from one reading, with no wait.
    mutating func start(at attitude: Attitude) {
        orientation = candidate(at: attitude) ?? orientation
        forgetPending()
    }

    mutating func add(_ attitude: Attitude, motion: MotionFilter, after interval: Double) {
        // Restarts the wait, because a level device that is shaken seems to lean further than it does.
        if motion.isCarried, abs(attitude.lean) > Tuning.carriedLean { forgetPending() }
        pending.propose(candidate(at: attitude), after: interval)
        let wait = sensitivity.wait(extra: extraWait(at: attitude, motion: motion))
        if isPending, pending.duration >= wait { start(at: attitude) }
    }

    mutating func forgetPending() { pending = Debouncer() }

    private func candidate(at attitude: Attitude) -> SensorOrientation? {
        let nearest = attitude.nearest
        guard nearest != orientation, !attitude.isFlat else { return nil }
        // A diagonal favours the shown orientation only if that is one of its two sides.
        let isFarFromShown = orientation.map { attitude.distance(from: $0) > 90 } ?? true
        return isFarFromShown || attitude.distance(from: nearest) <= Tuning.window ? nearest : nil
    }

    /// Sums the seconds that each sign of an unintended turn adds to the wait.
    private func extraWait(at attitude: Attitude, motion: MotionFilter) -> Double {
        let sweeping = max(0, motion.movement - sensitivity.landingMovement) * Tuning.movementWait
        let rough = max(0, motion.roughness - Tuning.walkingRoughness) * Tuning.roughWait
        let knocked = max(0, motion.jolt - Tuning.walkingRoughness) * Tuning.joltWait
        let roll = attitude.distance(from: attitude.nearest)
        let askew = share(of: Tuning.squareRoll...Tuning.window, below: roll) * Tuning.edgeWait
        let diagonal = roll > Tuning.window ? Tuning.longestWait : 0
        let overhead = share(of: Tuning.overheadLean, below: -attitude.lean) * Tuning.longestWait
        let pickedUp = motion.flatness * Tuning.pickUpWait
        return sweeping + rough + knocked + askew + diagonal + overhead + pickedUp
    }

    private func share(of range: ClosedRange<Double>, below value: Double) -> Double {
        min(max((value - range.lowerBound) / (range.upperBound - range.lowerBound), 0), 1)
    }
}
