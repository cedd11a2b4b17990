import Glibc

/// Tells whether suspect measurements come from shaking the whole machine, and not from a chip that has failed.
///
/// Shaking moves both chips, and on average moves them alike: turned by the hinge's angle, their readings still
/// point much the same way. A failed chip either keeps still, or points where it likes.
struct ShakeWatch: Sendable {
    /// Seconds over which the hinge's angle is averaged.
    private static let angleMemory: Double = 0.5
    /// Seconds over which the agreement is averaged.
    private static let agreementMemory: Double = 1
    /// Seconds after a suspect measurement in which sound ones are part of the same disturbance.
    private static let lull: Double = 0.5
    /// The mean cosine between the two readings. A hard shake leaves 0.6, and random readings give 0.
    private static let leastAgreement: Double = 0.4

    private(set) var isShaken: Bool = false

    /// The hinge's angle in sound measurements, as a direction, so that an average can pass 360°.
    private var hinge: (cosine: Double, sine: Double) = (0, 0)
    private var sinceSuspect: Double = .infinity
    /// The seconds of the disturbance, of which older ones count for less. The calm before it does not count, or
    /// it would speak for a chip that has just failed.
    private var disturbedTime: Double = 0
    /// The same, with each measurement weighed by its cosine.
    private var agreedTime: Double = 0

    mutating func add(lid: HingeChip, base: HingeChip, isSuspect: Bool, after elapsed: Double) {
        let angle = (lid.pitch - base.pitch) * .pi / 180
        let across = lid.across * base.across
        let product = lid.reading.x * base.reading.x + across * cos(angle - atan2(hinge.sine, hinge.cosine))
        let agreement = product / lid.reading.length / base.reading.length

        sinceSuspect = isSuspect ? 0 : sinceSuspect + elapsed
        let isDisturbed = sinceSuspect < Self.lull
        let span = isDisturbed ? min(elapsed, SuspectShare.longestSpan) : 0
        let kept = exp(-elapsed / Self.agreementMemory)
        disturbedTime = kept * disturbedTime + span
        agreedTime = kept * agreedTime + span * agreement
        let isAgreed = agreedTime > Self.leastAgreement * disturbedTime
        isShaken = isDisturbed && isAgreed && lid.isMoving && base.isMoving

        guard !isSuspect else { return }
        // Near the vertical the angle is noise, so a measurement counts by what lies across the hinge.
        let share = 1 - exp(-elapsed / Self.angleMemory)
        hinge.cosine += (across * cos(angle) - hinge.cosine) * share
        hinge.sine += (across * sin(angle) - hinge.sine) * share
    }
}
