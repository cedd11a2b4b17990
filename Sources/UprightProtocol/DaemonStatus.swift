import OrientationCore
import UprightDBus

/// The answer to `GetStatus`.
package struct DaemonStatus: Equatable, Sendable {
    package var version: String = uprightVersion
    package var configurationPath: String = ""
    /// What was wrong with the configuration when it was last loaded.
    package var configurationProblems: [String] = []
    package var panel: PanelShape = .landscape
    /// The unique names of each kind's claimants.
    package var claims: [SensorKind: [String]] = [:]
    /// The user who set the lock that is in force.
    package var lockUser: UInt32?

    package init() {}

    package init?(_ value: Value) {
        guard let fields = value.asDictionary, let version = fields["Version"]?.asString,
            let panel = fields["PanelShape"]?.asString.flatMap(PanelShape.init)
        else { return nil }
        self.version = version
        self.panel = panel
        configurationPath = fields["ConfigurationPath"]?.asString ?? ""
        configurationProblems = fields["ConfigurationProblems"]?.asStrings ?? []
        lockUser = fields["LockUser"]?.asUInt32
        for (name, claimants) in fields["Claims"]?.asDictionary ?? [:] {
            if let kind = SensorKind(rawValue: name) { claims[kind] = claimants.asStrings }
        }
    }

    package var value: Value {
        let claimants = SensorKind.allCases.map { kind in
            Value.entry(.string(kind.rawValue), .strings(claims[kind] ?? []))
        }
        return .dictionary(omittingNil: [
            "Version": .string(version),
            "ConfigurationPath": .string(configurationPath),
            "ConfigurationProblems": .strings(configurationProblems),
            "PanelShape": .string(panel.rawValue),
            "Claims": .array(of: "{sas}", claimants),
            "LockUser": lockUser.map(Value.uint32),
        ])
    }
}

extension Value {
    static func dictionary(omittingNil pairs: KeyValuePairs<String, Value?>) -> Value {
        .dictionary(pairs.compactMap { key, value in value.map { (key, $0) } })
    }
}
