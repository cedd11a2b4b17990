import OrientationCore
import UprightDBus
import UprightProtocol
import UprightText

/// The wording of iio-sensor-proxy's `monitor-sensor`.
struct StockLines {
    let values: [SensorProxy.Property: Value]

    func isKnown(_ property: SensorProxy.Property) -> Bool {
        ![nil, .string(SensorProxy.undefined), .double(SensorProxy.unknownHeading)].contains(values[property])
    }

    func summary(of kind: SensorKind) -> String {
        let noun = (kind == .light ? "ambient " : "") + kind.noun
        guard let presence = kind.presence, values[presence]?.asBool == true else { return "=== No " + noun }
        let state =
            switch kind {
            case .accelerometer:
                "orientation: \(text(.orientation))" + (values[.tilt] == nil ? "" : ", tilt: \(text(.tilt))")
            case .light: "value: \(text(.lightLevel)), unit: \(text(.lightUnit))"
            case .proximity: "near: \(text(.isNear))"
            case .compass: "heading: \(text(.heading))"
            case .hinge: ""
            }
        return "=== Has \(noun) (\(state))"
    }

    func changes(_ properties: [SensorProxy.Property], of kind: SensorKind) -> [String] {
        properties.compactMap { property in
            switch property {
            case .hasAccelerometer, .hasLight, .hasProximity, .hasCompass:
                let noun = kind.label + kind.noun.dropFirst(kind.label.count)
                return values[property]?.asBool == true ? "+++ \(noun) appeared" : "--- \(noun) disappeared"
            case .orientation: return "    Accelerometer orientation changed: \(text(property))"
            case .tilt: return "    Tilt changed: \(text(property))"
            case .lightLevel: return "    Light changed: \(text(property)) (\(text(.lightUnit)))"
            case .isNear: return "    Proximity value changed: \(text(property))"
            case .heading: return "    Compass heading changed: \(text(property))"
            case .lightUnit: return nil
            }
        }
    }

    /// As printf's %s, %lf or %d would write it.
    private func text(_ property: SensorProxy.Property) -> String {
        let value = values[property]
        return value?.asString?.printable ?? value?.asDouble?.fixed(6) ?? value?.asBool.map { $0 ? "1" : "0" }
            ?? "unset"
    }
}
