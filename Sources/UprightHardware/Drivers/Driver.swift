import UprightModel
import UprightText

/// Every kind of source that sensors come from.
let drivers: [any Driver] = [
    IIODriver(),
    EvdevDriver(),
    AppleSMCDriver(),
    SSCDriver(),
    SimulatedDriver(),
]

/// Recognises one family of devices, describes their sensors, and opens them.
protocol Driver: Sendable {
    /// Unique among the drivers.
    var name: String { get }
    /// The udev subsystem of its devices, if udev knows them.
    var subsystem: String? { get }

    /// A first look, by path alone, that saves asking udev about most devices.
    func isOfInterest(sysPath: String) -> Bool
    /// Whether the device may have sensors. This runs on the main thread, so it must not ask the hardware.
    func recognizes(_ device: DeviceRecord) -> Bool
    /// Describes the sensors without reading a sample. It may block.
    func sensors(of device: DeviceRecord) -> [Sensor]
    /// Seconds before each further probe of a device that may have more sensors than were found.
    func reprobeDelays(after found: [Sensor]) -> [Double]
    /// Undoes what a killed daemon left behind. It runs on the device's thread, before any `handle`.
    func cleanUp(_ device: DeviceID)
    /// Prepares to read one of its sensors. It runs on the device's thread.
    func handle(_ context: HandleContext) throws(ReadFailure) -> any SensorHandle
}

extension Driver {
    func recognizes(_ device: DeviceRecord) -> Bool { true }
    func reprobeDelays(after found: [Sensor]) -> [Double] { [] }
    func cleanUp(_ device: DeviceID) {}
}

extension DeviceRecord {
    static let sensorSubsystems: [String] = drivers.compactMap(\.subsystem)

    /// The records of all devices that a driver takes an interest in.
    static func ofInterest() -> [DeviceRecord] {
        all(in: sensorSubsystems) { path in drivers.contains { $0.isOfInterest(sysPath: path) } }
    }

    var driver: (any Driver)? {
        drivers.first {
            $0.subsystem == subsystem && $0.isOfInterest(sysPath: sysPath) && $0.recognizes(self)
        }
    }

    /// What its driver finds, with all that udev's record adds. It may block.
    func probe() -> [Sensor] {
        guard let driver else { return [] }
        return driver.sensors(of: self).map { sensor in
            var sensor = sensor
            sensor.driver = driver.name
            sensor.quirks = Quirks(
                driver: driver.name, name: sensor.name, kind: sensor.kind, sysPath: sysPath)
            // A label tells two like chips apart.
            if sensor.label == nil { sensor.twinParents = twinParents }
            sensor.isSetUp = properties["USEC_INITIALIZED"] != nil
            // A sensor hub or an embedded controller can have two of one name.
            let id =
                (sensor.label.map { $0 + ":" } ?? "") + sensor.name
                + (stableParentName.map { "@" + $0 } ?? "")
            sensor.id = id.printable
            sensor.readPlacement(from: self)
            sensor.readEvidence(from: self)
            return sensor
        }
    }
}
