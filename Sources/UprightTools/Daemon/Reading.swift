import OrientationCore
import UprightDBus
import UprightProtocol
import UprightText

/// What one kind of sensor reads, as `status` and `monitor` show it.
struct Reading {
    let kind: SensorKind
    let values: [SensorProxy.Property: Value]

    var text: String {
        guard isPresent else { return "none" }
        switch kind {
        case .accelerometer:
            let words = [word(.orientation) ?? "no orientation yet", word(.tilt)]
            return words.compactMap { $0?.printable }.joined(separator: ", ")
        case .light:
            let unit = word(.lightUnit) == LightUnit.vendor.rawValue ? "% of its range" : " lux"
            return (values[.lightLevel]?.asDouble ?? 0).fixed(1) + unit
        case .proximity:
            return values[.isNear]?.asBool == true ? "near" : "far"
        case .compass:
            return heading.map { $0.fixed(1) + " degrees" } ?? "no heading yet"
        }
    }

    var json: JSON {
        guard isPresent else { return .null }
        return switch kind {
        case .accelerometer: ["orientation": JSON(word(.orientation)), "tilt": JSON(word(.tilt))]
        case .light: ["level": JSON(values[.lightLevel]?.asDouble), "unit": JSON(word(.lightUnit))]
        case .proximity: ["near": JSON(values[.isNear]?.asBool)]
        case .compass: ["heading": JSON(heading)]
        }
    }

    private var isPresent: Bool { values[kind.presence]?.asBool ?? false }

    private var heading: Double? {
        values[.heading]?.asDouble.flatMap { $0 == SensorProxy.unknownHeading ? nil : $0 }
    }

    private func word(_ property: SensorProxy.Property) -> String? {
        values[property]?.asString.flatMap { $0 == SensorProxy.undefined ? nil : $0 }
    }
}

extension SensorKind {
    var label: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}
