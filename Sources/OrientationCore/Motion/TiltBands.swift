/// Sorts the lean into the five tilts, with hysteresis in both angle and time.
///
///     shown ── 3° into another band ──► pending ── it lasts for the wait ──► shown, the new band
struct TiltBands: Sendable {
    private(set) var tilt: Tilt?
    private var pending: Debouncer<Tilt> = Debouncer()

    var isPending: Bool { pending.value != nil }

    mutating func start(at lean: Double) {
        tilt = Self.band(of: lean)
        forgetPending()
    }

    mutating func add(_ lean: Double, roughness: Double, after interval: Double) {
        let margin = Tuning.tiltMargin
        let stays = Self.band(of: lean - margin) == tilt || Self.band(of: lean + margin) == tilt
        pending.propose(stays ? nil : Self.band(of: lean), after: interval)
        let wait = min(Tuning.tiltWait + Tuning.tiltRoughWait * roughness, Tuning.longestWait)
        if isPending, pending.duration >= wait { start(at: lean) }
    }

    mutating func forgetPending() { pending = Debouncer() }

    private static func band(of lean: Double) -> Tilt {
        switch abs(lean) {
        case ...Tuning.verticalLean: .vertical
        case ..<Tuning.faceLean: lean > 0 ? .tiltedUp : .tiltedDown
        default: lean > 0 ? .faceUp : .faceDown
        }
    }
}
