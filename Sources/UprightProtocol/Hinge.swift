import UprightDBus

/// `org.upright.Hinge1`: how far a convertible is open, and whether that makes it a tablet.
package enum Hinge {
    package static let busName: String = "org.upright.Hinge1"
    package static let endpoint: Endpoint = Endpoint(
        name: busName, path: "/org/upright/Hinge1", interface: busName)
    /// The object that has `Checked`, which concerns the switch and not apps.
    package static let calibration: Endpoint = Endpoint(
        name: busName, path: endpoint.path + "/Calibration", interface: busName + ".Calibration")

    /// The name of the input device that `upright-tablet-switch` makes.
    package static let switchName: String = "Upright tablet mode switch"

    package enum Method: String, CaseIterable, Sendable {
        case claim = "Claim"
        case release = "Release"
    }

    package enum Property: String, CaseIterable, Sendable {
        case isAvailable = "Available"
        case isChecked = "Checked"
        case isTabletMode = "TabletMode"
        case angle = "Angle"
    }

    package static let interface: Interface = Interface(
        busName, methods: Method.allCases.map { Interface.Member($0.rawValue) },
        properties: Property.allCases.filter { $0 != .isChecked }.map {
            Interface.Field($0.rawValue, $0 == .angle ? "i" : "b")
        })
    package static let calibrationInterface: Interface = Interface(
        calibration.interface, methods: [], properties: [Interface.Field(Property.isChecked.rawValue, "b")])
}

/// The properties of `org.upright.Hinge1`. A new value is what a machine without a hinge has.
package struct HingeProperties: Equatable, Sendable {
    package var isAvailable: Bool = false
    /// Whether the angle comes from the sensors that `calibrate --hinge` checked.
    package var isChecked: Bool = false
    package var isTabletMode: Bool = false
    /// Whole degrees, or nil when unknown.
    package var angle: Int?

    package init(_ values: [String: Value] = [:]) {
        isAvailable = values[Hinge.Property.isAvailable.rawValue]?.asBool ?? false
        isChecked = values[Hinge.Property.isChecked.rawValue]?.asBool ?? false
        isTabletMode = values[Hinge.Property.isTabletMode.rawValue]?.asBool ?? false
        angle = values[Hinge.Property.angle.rawValue]?.asInt32.flatMap { $0 < 0 ? nil : Int($0) }
    }

    package subscript(property: Hinge.Property) -> Value {
        switch property {
        case .isAvailable: .bool(isAvailable)
        case .isChecked: .bool(isChecked)
        case .isTabletMode: .bool(isTabletMode)
        case .angle: .int32(Int32(angle ?? -1))
        }
    }
}
