/// Chooses when to read next: rarely on a desk, more often in a hand, fast while a turn looks possible.
struct Pace: Sendable {
    private var restingPose: Vector
    private var stillFor: Double = 0
    private var alertFor: Double = 0
    private var isCarried: Bool = false

    init(pose: Vector) {
        restingPose = pose
    }

    mutating func add(_ handling: Handling, shown: SensorOrientation?, after interval: Double) {
        let drift = handling.reading - restingPose
        if drift.length > Tuning.tremor {
            restingPose = handling.reading
            stillFor = 0
        } else if interval > 0 {
            // Averaging takes the chip's noise out of the pose that readings are compared with.
            stillFor = min(stillFor + interval, Tuning.deskTime)
            restingPose = restingPose + drift * (interval / (stillFor + interval))
        }
        let attitude = Attitude(up: handling.reading)
        let isAstray = !attitude.isFlat && (shown.map(attitude.distance) ?? .infinity) > Tuning.alertRoll
        let isMoving = drift.length > Tuning.alertDrift + Tuning.strideDrift * handling.roughness
        alertFor = isAstray && isMoving ? Tuning.alertTime : alertFor - interval
        isCarried = handling.isCarried
    }

    /// The turn that was expected has come.
    mutating func standDown() {
        alertFor = 0
    }

    /// Seconds until the next reading.
    func interval(isTurnPending: Bool) -> Double {
        if isTurnPending || alertFor > 0, !isCarried { return Tuning.turnInterval }
        return stillFor < Tuning.deskTime ? Tuning.handInterval : Tuning.deskInterval
    }
}
