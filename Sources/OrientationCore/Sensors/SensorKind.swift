/// What a sensor measures.
package enum SensorKind: String, CaseIterable, Sendable {
    case accelerometer, light, proximity, compass
    /// It gives a convertible's angle, in degrees.
    case hinge

    /// The kinds that `net.hadess.SensorProxy` serves. The hinge has an interface of its own.
    package static let proxied: [SensorKind] = [.accelerometer, .light, .proximity, .compass]

    /// What a sentence calls such a sensor.
    package var noun: String {
        [.light, .proximity, .hinge].contains(self) ? rawValue + " sensor" : rawValue
    }
}

/// The unit of a light level.
package enum LightUnit: String, Sendable {
    case lux
    /// A percentage of the sensor's range.
    case vendor
}
