import OrientationCore

/// What an estimator makes of a sensor's samples.
package enum Reading: Equatable, Sendable {
    case posture(Posture)
    case light(Double)
    case proximity(isNear: Bool)
    case heading(Double)

    package var posture: Posture? {
        if case .posture(let posture) = self { posture } else { nil }
    }

    package var lightLevel: Double? {
        if case .light(let level) = self { level } else { nil }
    }
}
