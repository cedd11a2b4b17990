/// Chooses when to read next: rarely on a desk, more often in a hand, fast while a turn looks possible.
///
///          ── a reading moves ──►      ── far from the shown edge, and moving ──►
///     desk                        hand                                            alert
///          ◄── still for 5 s ───      ◄── 0.6 s later, or the turn is shown ────
struct SamplingPolicy: Sendable {
    private var restingPose: Vector
    /// A reading of a moment ago. The last one will not do, since the scans of a buffer lie close together.
    private var earlier: (reading: Vector, age: Double)
    private var stillFor: Double = 0
    private var alertFor: Double = 0
    private var isCarried: Bool = false
    /// Whether the last reading was the first that moved, after the device had stood still.
    private var hasLeftStand: Bool = false

    init(pose: Vector) {
        restingPose = pose
        earlier = (pose, 0)
    }

    /// Whether the device rests without lying flat. It can then be turned at once, with no time lost in lifting it.
    private var isOnStand: Bool { stillFor >= Tuning.deskTime && !Attitude(up: restingPose).isLying }

    mutating func add(
        _ motion: MotionFilter, tremor: Double, shown: SensorOrientation?, after interval: Double
    ) {
        let drift = motion.reading - restingPose
        hasLeftStand = drift.length > tremor && isOnStand
        if drift.length > tremor {
            restingPose = motion.reading
            stillFor = 0
        } else if interval > 0 {
            // Averaging takes the chip's noise out of the pose that readings are compared with.
            stillFor = min(stillFor + interval, Tuning.deskTime)
            restingPose = restingPose + drift * (interval / (stillFor + interval))
        }
        let attitude = Attitude(up: motion.reading)
        let isFarFromShown =
            !attitude.isFlat && (shown.map(attitude.distance) ?? .infinity) > Tuning.alertRoll
        let isMoving =
            (motion.reading - earlier.reading).length > Tuning.alertDrift + Tuning.strideDrift
            * motion.roughness
        alertFor = isFarFromShown && isMoving ? Tuning.alertTime : alertFor - interval
        earlier.age += interval
        if earlier.age > Tuning.handInterval / 2 { earlier = (motion.reading, 0) }
        isCarried = motion.isCarried
    }

    /// Returns to the slow rate once the turn has been shown.
    mutating func endAlert() { alertFor = 0 }

    /// Seconds until the next reading.
    func interval(isTurnPending: Bool, on chip: ChipTiming) -> Double {
        if isCarried { return Tuning.carriedInterval }
        // From a stand, a turn is often over when it is first read. Only a fine chip shows that it has measured again.
        if isTurnPending, hasLeftStand, chip.isQuick, chip.isFine { return Tuning.confirmInterval }
        if isTurnPending || alertFor > 0 { return Tuning.turnInterval }
        if stillFor < Tuning.deskTime { return Tuning.handInterval }
        return chip.isCoarse && isOnStand ? Tuning.coarseStandInterval : Tuning.deskInterval
    }
}
