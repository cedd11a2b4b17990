import OrientationCore

/// The section `[Hinge]`, besides its choice of sensor.
package struct HingeSettings: Equatable, Sendable {
    /// The id of the accelerometer that was calibrated as the lid's. No other serves.
    package var lidSensor: String?
    /// The id of the accelerometer in the base, whatever it says of itself.
    package var baseSensor: String?
    /// The lid's has its own matrix, because a panel may be fitted with its x across the hinge.
    package var lidMatrix: MountMatrix?
    package var baseMatrix: MountMatrix?
    package var lidOffset: Vector = .zero
    package var baseOffset: Vector = .zero
    package var lidScale: Double = 1
    package var baseScale: Double = 1

    package init() {}

    /// The file that `calibrate --hinge` writes. It lies beside the configuration, and is read before it.
    package static func calibrationPath(beside configuration: String) -> String {
        (configuration.lastIndex(of: "/").map { String(configuration[...$0]) } ?? "")
            + "hinge-calibration.conf"
    }
}
