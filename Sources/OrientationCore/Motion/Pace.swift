/// Chooses when to read next: rarely on a desk, more often in a hand, fast while a turn looks possible.
struct Pace: Sendable {
    private var restingPose: Vector = .zero
    private var stillFor: Double = 0
    private var alertFor: Double = 0
    private var roughness: Double = 0

    mutating func add(_ handling: Handling, shown: SensorOrientation?, after interval: Double) {
        let drift = handling.reading - restingPose
        if drift.length > Tuning.tremor {
            restingPose = handling.reading
            stillFor = 0
        } else {
            // Averaging takes the chip's noise out of the pose that readings are compared with.
            stillFor += interval
            restingPose = restingPose + drift * (stillFor > 0 ? interval / (stillFor + interval) : 0)
        }
        let attitude = Attitude(up: handling.reading)
        let isAstray = !attitude.isFlat && shown.map(attitude.distance) ?? 180 > Tuning.alertRoll
        alertFor = isAstray && drift.length > Tuning.alertDrift ? Tuning.alertTime : alertFor - interval
        roughness = handling.roughness
    }

    /// Seconds until the next reading.
    func interval(isTurnPending: Bool) -> Double {
        if isTurnPending || alertFor > 0, roughness < Tuning.hopelessRoughness { return Tuning.turnInterval }
        return stillFor < Tuning.deskTime ? Tuning.handInterval : Tuning.deskInterval
    }
}
