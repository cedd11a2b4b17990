/// Decides when another edge has been uppermost for long enough to show it.
struct TurnJudge: Sendable {
    private(set) var orientation: SensorOrientation?
    private let sensitivity: Sensitivity
    private var pending: Dwell<SensorOrientation> = Dwell()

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

    mutating func add(_ attitude: Attitude, handling: Handling, after interval: Double) {
        // Shaken about on the level, a device seems to lean much further than it does,
        // so the wait starts again until it is calm.
        if handling.isCarried, abs(attitude.lean) > Tuning.carriedLean { forgetPending() }
        pending.propose(candidate(at: attitude), after: interval)
        guard isPending else { return }
        let wait = sensitivity.wait(forDoubt: doubt(at: attitude, handling: handling))
        if pending.duration >= wait { start(at: attitude) }
    }

    mutating func forgetPending() {
        pending = Dwell()
    }

    private func candidate(at attitude: Attitude) -> SensorOrientation? {
        let nearest = attitude.nearest
        guard nearest != orientation, !attitude.isFlat else { return nil }
        // A diagonal favours the shown orientation only if that is one of its two sides.
        let isAstray = orientation.map { attitude.distance(from: $0) > 90 } ?? true
        return isAstray || attitude.distance(from: nearest) <= Tuning.window ? nearest : nil
    }

    /// The seconds of waiting that the reasons for doubt add up to.
    private func doubt(at attitude: Attitude, handling: Handling) -> Double {
        let sweeping = max(0, handling.movement - sensitivity.landingMovement) * Tuning.movementWait
        let rough = max(0, handling.roughness - Tuning.walkingRoughness) * Tuning.roughWait
        let knocked = max(0, handling.jolt - Tuning.walkingRoughness) * Tuning.joltWait
        let roll = attitude.distance(from: attitude.nearest)
        let askew = share(of: Tuning.squareRoll...Tuning.window, below: roll) * Tuning.edgeWait
        let diagonal = roll > Tuning.window ? Tuning.longestWait : 0
        let overhead = share(of: Tuning.overheadLean, below: -attitude.lean) * Tuning.longestWait
        let pickedUp = handling.flatness * Tuning.pickUpWait
        return sweeping + rough + knocked + askew + diagonal + overhead + pickedUp
    }

    private func share(of range: ClosedRange<Double>, below value: Double) -> Double {
        min(max((value - range.lowerBound) / (range.upperBound - range.lowerBound), 0), 1)
    }
}
