import OrientationCore
import UprightText

extension [SensorReport] {
    /// The accelerometers with as good a claim to be the display's as the one in use: its equals, and those
    /// that come before it but keep failing. The list must be in order of rank, as the daemon gives it.
    ///
    /// - Parameter settings: The values in force. Naming the one in use settles a tie, even with its twin.
    func displayRivals(under settings: [String: String]) -> [SensorReport] {
        let ranked = filter { $0.kind == .accelerometer && $0.usage != .ignored }
        guard let used = ranked.firstIndex(where: { $0.usage == .inUse }) else { return [] }
        let isSettled = settings.accelerometerChoice?.lowercased() == ranked[used].id.lowercased()
        return Array(ranked[..<used]) + ranked.filter { $0.isTied && !isSettled }
    }
}

extension [String: String] {
    /// Of the settings' values: "auto", "off" or a sensor's name.
    var accelerometerChoice: String? { self["Accelerometer.Sensor"] }
}

extension SensorReport {
    var howToChoose: String {
        "To use \(title), set Sensor=\(id.printable) under [Accelerometer] in the configuration, and run "
            + "'sudo systemctl reload upright'."
    }
}
