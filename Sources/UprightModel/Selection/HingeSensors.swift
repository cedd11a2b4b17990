import OrientationCore
import UprightSettings

/// The sensors that the hinge's angle comes from, and how their samples are to be taken.
package struct HingeSensors: Equatable, Sendable {
    /// The lid's accelerometer, and the base's if there are two.
    package private(set) var mountings: [Role: HingeMounting] = [:]
    /// The roles to read for the angle. Empty if it cannot be had.
    package private(set) var roles: [Role] = []
    /// Whether those are the sensors that `calibrate --hinge` checked. No others may switch the keyboard off.
    package private(set) var isChecked: Bool = false
    private var devices: [DeviceID?] = []

    package static let accelerometers: [Role] = [.displayAccelerometer, .baseAccelerometer]

    package init() {}

    /// - Parameter knownLid: What `lid(in:known:)` gives.
    package init(_ selection: Selection, under settings: Settings, knownLid: Sensor?) {
        let hinge = settings.hinge
        if let lid = selection[.displayAccelerometer] {
            mountings[.displayAccelerometer] = lid.hingeMounting(
                hinge.lidMatrix, hinge.lidOffset, hinge.lidScale)
        }
        if let lid = selection[.displayAccelerometer], let base = selection[.baseAccelerometer] {
            mountings[.baseAccelerometer] = base.hingeMounting(
                hinge.baseMatrix, hinge.baseOffset, hinge.baseScale)
            // A guess at which is the base's serves to calibrate, and for nothing else.
            let isKnown = base.location == "base" && lid.location != "base"
            // A spare or an accessory can turn the screen, but is not mounted as the lid's chip is.
            let isLid =
                hinge.lidSensor.map(lid.matches) ?? (lid.id == knownLid?.id && !lid.evidence.mayBeExternal)
            let isBase = hinge.baseSensor.map(base.matches) ?? true
            // Base chips lie either way up, and a driver shows the identity when the firmware is silent.
            let isMounted =
                hinge.baseMatrix != nil || [.udev, .configuration].contains(base.mounting?.matrixOrigin)
            let isPair = lid.isRequested ? base.isRequested : isLid && isBase && isMounted
            if isKnown, isPair, settings[.hinge].choice == .automatic { roles = Self.accelerometers }
        }
        if selection[.hingeAngle] != nil { roles = [.hingeAngle] }
        isChecked =
            settings.isHingeChecked && !roles.isEmpty
            && roles.allSatisfy { selection[$0]?.isRequested == false }
        devices = roles.map { selection[$0]?.device }
    }

    /// Whether the angle comes from the same sensors, taken in the same way.
    package func measuresAlike(_ other: HingeSensors) -> Bool {
        roles == other.roles && devices == other.devices
            && roles.allSatisfy { mountings[$0] == other.mountings[$0] }
    }

    /// The best accelerometer for the display that there has been, even if it now fails or is gone.
    package static func lid(in selection: Selection, known: Sensor?) -> Sensor? {
        let best = selection.candidates.first { $0.sensor.kind == .accelerometer && $0.usage != .ignored }?
            .sensor
        guard let known, !selection.candidates.contains(where: { $0.sensor.id == known.id }) else {
            return best
        }
        guard let best else { return known }
        return best.precedes(known, current: known.device) ? best : known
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

    /// By id alone, since twins share their name.
    fileprivate func matches(_ name: String) -> Bool { id.lowercased() == name.lowercased() }

    fileprivate func hingeMounting(_ matrix: MountMatrix?, _ offset: Vector, _ scale: Double) -> HingeMounting
    {
        let own = mounting?.matrix ?? .identity
        return isRequested
            ? HingeMounting(scale: traceScale)
            : HingeMounting(matrix: matrix ?? own, offset: offset, scale: scale)
    }
}
