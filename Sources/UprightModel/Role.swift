import OrientationCore

/// What a sensor is used for. One sensor serves each role, and one device may serve several.
package enum Role: Int, CaseIterable, Sendable {
    case displayAccelerometer, baseAccelerometer, light, proximity, compass, hingeAngle

    /// The role that a claim on this kind of sensor asks for.
    package init(claiming kind: SensorKind) {
        self = Self.allCases.first { $0.kind == kind } ?? .displayAccelerometer
    }

    package var kind: SensorKind {
        switch self {
        case .displayAccelerometer, .baseAccelerometer: .accelerometer
        case .light: .light
        case .proximity: .proximity
        case .compass: .compass
        case .hingeAngle: .hinge
        }
    }
}
