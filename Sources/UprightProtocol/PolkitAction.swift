/// What a client needs polkit's authorization for.
package enum PolkitAction: String, CaseIterable, Sendable {
    case claimSensor = "net.hadess.SensorProxy.claim-sensor"
    case controlRotation = "org.upright.control-rotation"
    case readMotion = "org.upright.read-motion"

    /// How a refusal starts that is no verdict of polkit's, and so is worth another try.
    package static let outagePrefix: String = "Polkit could not be asked"
}
