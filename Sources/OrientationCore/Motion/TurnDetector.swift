/// Decides when another edge has been uppermost for long enough to show it.
///
///              another edge is up            it lasts for the wait
///     shown ───────────────────────► pending ─────────────────────► shown, the new edge
///       ▲── flat, diagonal or back ─────┘
///
/// Rough motion keeps breaking that wait. So a second one, of seconds, runs on the mean over several strides.
struct TurnDetector: Sendable {
    private(set) var orientation: SensorOrientation?
    private let sensitivity: Sensitivity
    private var pending: Debouncer<SensorOrientation> = Debouncer()
    private var pendingMean: Debouncer<SensorOrientation> = Debouncer()

    init(sensitivity: Sensitivity, orientation: SensorOrientation?) {
        self.sensitivity = sensitivity
        self.orientation = orientation
    }

    var isPending: Bool { pending.value != nil }
    var isMeanPending: Bool { pendingMean.value != nil }

    /// Answers from one reading, with no wait.
    mutating func start(at attitude: Attitude) {
        orientation = candidate(at: attitude) ?? orientation
        forgetPending()
        forgetMean()
    }

    mutating func add(_ attitude: Attitude, motion: MotionFilter, after interval: Double) {
        // Restarts the wait, because a level device that is shaken seems to lean further than it does.
        if motion.isCarried, abs(attitude.lean) > Tuning.carriedLean { forgetPending() }
        pending.propose(candidate(at: attitude), after: interval)
    }

    /// Shows the candidate if it has lasted for the wait.
    mutating func decide(at attitude: Attitude, motion: MotionFilter) {
        guard isPending else { return }
        let wait = sensitivity.wait(extra: extraWait(at: attitude, motion: motion))
        if pending.duration >= wait { start(at: attitude) }
    }

    /// Corrects the orientation under rough motion. It takes knocks too, since they are part of the mean.
    mutating func addMean(of motion: MotionFilter, after interval: Double) {
        let mean = Attitude(up: motion.mean)
        let isClear =
            mean.distance(from: mean.nearest) <= Tuning.window && Tuning.meanBand.contains(motion.mean.length)
        let weight = abs(mean.lean) > Tuning.carriedLean ? Tuning.shallowWeight : 1
        pendingMean.propose(isClear ? candidate(at: mean) : nil, after: interval * weight)
        if isMeanPending, pendingMean.duration >= Tuning.meanWait { start(at: mean) }
    }

    mutating func forgetPending() { pending = Debouncer() }

    mutating func forgetMean() { pendingMean = Debouncer() }

    private func candidate(at attitude: Attitude) -> SensorOrientation? {
        let nearest = attitude.nearest
        guard nearest != orientation, !attitude.isFlat else { return nil }
        // A diagonal favours the shown orientation only if that is one of its two sides.
        let isFarFromShown = orientation.map { attitude.distance(from: $0) > 90 } ?? true
        return isFarFromShown || attitude.distance(from: nearest) <= Tuning.window ? nearest : nil
    }

    /// Sums the seconds that each sign of an unintended turn adds to the wait.
    private func extraWait(at attitude: Attitude, motion: MotionFilter) -> Double {
        let landing = Attitude(up: motion.landing)
        let fast = max(0, motion.sweep.velocity.length - sensitivity.landingSpeed) * Tuning.speedWait
        let midway = motion.sweep.isMidway ? Tuning.midwayWait : 0
        let rough = max(0, motion.roughness - Tuning.walkingRoughness) * Tuning.roughWait
        let knocked = max(0, motion.jolt - Tuning.walkingRoughness) * Tuning.joltWait
        let landingRoll = landing.distance(from: attitude.nearest)
        let askew = share(of: Tuning.squareRoll...Tuning.window, below: landingRoll) * Tuning.askewWait
        let diagonal: Double = attitude.distance(from: attitude.nearest) > Tuning.window ? 1 : 0
        let overhead = share(of: Tuning.overheadLean, below: -min(attitude.lean, landing.lean))
        let pickedUp = abs(motion.flatness) * (motion.flatness > 0 ? Tuning.pickUpWait : Tuning.turnOverWait)
        return fast + midway + rough + knocked + pickedUp + askew + (diagonal + overhead) * Tuning.longestWait
    }

    private func share(of range: ClosedRange<Double>, below value: Double) -> Double {
        min(max((value - range.lowerBound) / (range.upperBound - range.lowerBound), 0), 1)
    }
}
