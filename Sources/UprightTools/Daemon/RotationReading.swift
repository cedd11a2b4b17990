import OrientationCore
import UprightDBus
import UprightProtocol
import UprightText

/// The properties of `org.upright.Rotation1`, as `status` and `monitor` show them.
struct RotationReading {
    let values: [String: Value]

    var isLocked: Bool { self[.isLocked]?.asBool ?? false }

    var text: String {
        let parts = [
            "interface \(word(.interface))", "device \(word(.device))",
            word(.lastRotation) == "unknown" ? nil : "turned \(word(.lastRotation))",
            isLocked ? "locked" : nil, limit,
        ]
        return parts.compactMap { $0?.printable }.joined(separator: ", ")
    }

    var json: JSON {
        [
            "device": JSON(word(.device)), "interface": JSON(word(.interface)),
            "last_rotation": JSON(word(.lastRotation)), "supported": JSON(supported),
            "locked": JSON(isLocked),
        ]
    }

    /// "only portrait", or nil if every orientation is supported.
    var limit: String? {
        supported.count == InterfaceOrientation.allCases.count ? nil : "only " + supported.alternatives
    }

    var supported: [String] { self[.supported]?.asStrings ?? [] }

    func word(_ property: Rotation.Property) -> String { self[property]?.asString ?? "unknown" }

    private subscript(property: Rotation.Property) -> Value? { values[property.rawValue] }
}
