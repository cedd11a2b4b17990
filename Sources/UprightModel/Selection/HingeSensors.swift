import OrientationCore
import UprightSettings

/// The sensors that the hinge's angle comes from, and how their samples are to be taken.
package struct HingeSensors: Equatable, Sendable {
    /// The lid's and the base's accelerometers, if there are two.
    package private(set) var mountings: [Role: HingeMounting] = [:]
    /// The roles to read for the angle. Empty if it cannot be had.
    package private(set) var roles: [Role] = []
    private var devices: [DeviceID?] = []

    package static let accelerometers: [Role] = [.displayAccelerometer, .baseAccelerometer]

    package init() {}

    package init(_ selection: Selection, under settings: Settings) {
        let hinge = settings.hinge
        if let lid = selection[.displayAccelerometer], let base = selection[.baseAccelerometer] {
            mountings = [
                .displayAccelerometer: lid.hingeMounting(matrix: hinge.lidMatrix, offset: hinge.lidOffset),
                .baseAccelerometer: base.hingeMounting(matrix: hinge.baseMatrix, offset: hinge.baseOffset),
            ]
            // A guess at which is the base's serves to calibrate, and for nothing else.
            let isKnown = base.location == "base" && lid.location != "base"
            let isNamed = base.isRequested || hinge.baseSensor.map(base.matches) ?? true
            if isKnown, isNamed, settings[.hinge].choice == .automatic { roles = Self.accelerometers }
        }
        if selection[.hingeAngle] != nil { roles = [.hingeAngle] }
        devices = roles.map { selection[$0]?.device }
    }
}

extension Sensor {
    /// Takes the configuration's word for which accelerometer is in the base.
    func located(by settings: Settings) -> Sensor {
        guard kind == .accelerometer, !isRequested, let name = settings.hinge.baseSensor else { return self }
        var sensor = self
        if matches(name) {
            sensor.location = "base"
        } else if location == "base" {
            sensor.location = "display"
        }
        return sensor
    }

    fileprivate var isRequested: Bool { standing.rank == .requested }

    /// By id alone, since twins share their name.
    fileprivate func matches(_ name: String) -> Bool { id.lowercased() == name.lowercased() }

    fileprivate func hingeMounting(matrix: MountMatrix?, offset: Vector) -> HingeMounting {
        let own = mounting?.matrix ?? .identity
        return isRequested ? HingeMounting() : HingeMounting(matrix: matrix ?? own, offset: offset)
    }
}
