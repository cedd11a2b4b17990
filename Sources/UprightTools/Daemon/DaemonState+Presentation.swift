import OrientationCore
import UprightClient
import UprightDBus
import UprightProtocol
import UprightText

/// What each kind of sensor reads, as `status` and `monitor` show it.
extension DaemonState {
    func text(of kind: SensorKind) -> String {
        guard has(kind) else { return "none" }
        switch kind {
        case .accelerometer:
            return (orientation?.rawValue ?? "no orientation yet") + (tilt.map { ", " + $0.rawValue } ?? "")
        case .light:
            let unit = sensors[.lightUnit]?.asString == LightUnit.vendor.rawValue ? "% of its range" : " lux"
            return lightLevel.map { $0.fixed(1) + unit } ?? "no reading yet"
        case .proximity:
            return isNear.map { $0 ? "near" : "far" } ?? "no reading yet"
        case .compass:
            return heading.map { $0.fixed(1) + " degrees" } ?? "no heading yet"
        case .hinge:
            return hinge.text
        }
    }

    /// Nil without such a sensor.
    func fields(of kind: SensorKind) -> [String: JSON]? {
        guard has(kind) else { return nil }
        return switch kind {
        case .accelerometer: ["orientation": JSON(orientation?.rawValue), "tilt": JSON(tilt?.rawValue)]
        case .light:
            ["level": JSON(lightLevel), "unit": JSON(sensors[.lightUnit]?.asString)]
        case .proximity: ["near": JSON(isNear)]
        case .compass: ["heading": JSON(heading)]
        case .hinge: ["angle": JSON(hinge.angle.map(Double.init)), "tablet_mode": JSON(hinge.isTabletMode)]
        }
    }

    private var heading: Double? {
        sensors[.heading]?.asDouble.flatMap { $0 == SensorProxy.unknownHeading ? nil : $0 }
    }
}

extension SensorKind {
    var label: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}

extension HingeProperties {
    fileprivate var text: String {
        (angle.map { "\($0) degrees" } ?? "angle unknown") + (isTabletMode ? ", tablet" : ", laptop")
    }
}

extension DaemonState {
    /// The kinds that get a row. Few machines have a hinge, so its absence is not worth one.
    var shownKinds: [SensorKind] { has(.hinge) ? SensorKind.allCases : SensorKind.proxied }
}
