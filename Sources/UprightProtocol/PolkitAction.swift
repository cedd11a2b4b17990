/// What a client needs polkit's authorization for.
package enum PolkitAction: String, CaseIterable, Sendable {
    case claimSensor = "net.hadess.SensorProxy.claim-sensor"
    case controlRotation = "org.upright.control-rotation"
    case readMotion = "org.upright.read-motion"
}
