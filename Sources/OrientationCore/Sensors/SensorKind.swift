/// What a sensor measures. One of each kind is in use at a time.
package enum SensorKind: String, CaseIterable, Sendable {
    case accelerometer, light, proximity, compass
}

/// The unit of a light level.
package enum LightUnit: String, Sendable {
    case lux
    /// A percentage of the sensor's range.
    case vendor
}
