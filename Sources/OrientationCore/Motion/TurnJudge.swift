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
        pending.propose(candidate(at: attitude), after: interval)
        if isPending, pending.duration >= wait(at: attitude, handling: handling) { start(at: attitude) }
    }

    mutating func forgetPending() {
        pending = Dwell()
    }

    private func candidate(at attitude: Attitude) -> SensorOrientation? {
        let nearest = attitude.nearest
        guard nearest != orientation, !attitude.isFlat else { return nil }
        return orientation == nil || attitude.distance(from: nearest) <= Tuning.window ? nearest : nil
    }

    /// Each reason for doubt adds to the wait.
    private func wait(at attitude: Attitude, handling: Handling) -> Double {
        var wait = Tuning.shortestWait
        wait += Tuning.movementWait * handling.movement
        wait += Tuning.roughWait * max(0, handling.roughness - Tuning.walkingRoughness)
        wait +=
            Tuning.edgeWait
            * ramp(attitude.distance(from: attitude.nearest), Tuning.squareRoll, Tuning.window)
        wait += Tuning.shallowWait * ramp(attitude.lean, Tuning.readingLean, Tuning.flatLean)
        wait += Tuning.overheadWait * ramp(-attitude.lean, Tuning.overheadLean, Tuning.overheadFull)
        wait += Tuning.pickUpWait * ramp(handling.sinceFlat, Tuning.pickUpMemory, 0)
        return min(wait, Tuning.longestWait) * sensitivity.patience
    }

    /// 0 up to `start`, rising evenly to 1 at `end`.
    private func ramp(_ value: Double, _ start: Double, _ end: Double) -> Double {
        min(max((value - start) / (end - start), 0), 1)
    }
}
