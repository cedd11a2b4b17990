/// What a sensor measures.
package enum SensorKind: String, CaseIterable, Sendable {
    case accelerometer, light, proximity, compass

    /// What a sentence calls such a sensor.
    package var noun: String { self == .light || self == .proximity ? rawValue + " sensor" : rawValue }
}

/// The unit of a light level.
package enum LightUnit: String, Sendable {
    case lux
    /// A percentage of the sensor's range.
    case vendor
}
