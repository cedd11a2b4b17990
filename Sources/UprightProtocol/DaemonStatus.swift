import OrientationCore
import UprightDBus

/// The answer to `GetStatus`.
package struct DaemonStatus: Equatable, Sendable {
    package var version: String = uprightVersion
    package var configurationPath: String = ""
    /// What was wrong with the configuration when it was last loaded.
    package var configurationProblems: [String] = []
    /// The value in force of each key, by "Section.Key".
    package var settings: [String: String] = [:]
    package var panel: PanelShape = .landscape
    /// The edge of the panel that is up when the case is upright.
    package var panelOrientation: SensorOrientation = .normal
    /// The edge at which the picture's top really lies, while a client reports that.
    package var screen: SensorOrientation?
    /// Whether polkit gave no answer to the last question about the caller. A refusal is then worth another try.
    package var hasPolkitFailed: Bool = false
    /// The unique names of each kind's claimants.
    package var claims: [SensorKind: [String]] = [:]
    /// Those of the accelerometer's that have claimed only through `org.upright.Rotation1`, as no desktop does.
    package var appClaims: [String] = []
    /// The user who set the lock that is in force.
    package var lockUser: UInt32?
    /// The name of the program that set it.
    package var lockProgram: String?
    /// The cookies of the restrictions that are not obeyed.
    package var setAside: [UInt32] = []
    /// What the lock holds, even while a restriction overrules it.
    package var lockedOrientation: InterfaceOrientation?

    /// The id of the accelerometer that is known or guessed to be in the base.
    package var baseSensor: String?

    package init() {}

    package init?(_ value: Value) {
        guard let fields = value.asDictionary, let version = fields["Version"]?.asString,
            let panel = fields["PanelShape"]?.asString.flatMap(PanelShape.init)
        else { return nil }
        self.version = version
        self.panel = panel
        panelOrientation = fields["PanelOrientation"]?.asString.flatMap(SensorOrientation.init) ?? .normal
        screen = fields["ScreenOrientation"]?.asString.flatMap(SensorOrientation.init)
        hasPolkitFailed = fields["PolkitFailed"]?.asBool ?? false
        configurationPath = fields["ConfigurationPath"]?.asString ?? ""
        configurationProblems = fields["ConfigurationProblems"]?.asStrings ?? []
        settings = fields["Settings"]?.asDictionary?.compactMapValues(\.asString) ?? [:]
        appClaims = fields["AppClaims"]?.asStrings ?? []
        lockUser = fields["LockUser"]?.asUInt32
        lockProgram = fields["LockProgram"]?.asString
        setAside = fields["SetAside"]?.asList?.compactMap(\.asUInt32) ?? []
        baseSensor = fields["BaseSensor"]?.asString
        lockedOrientation = fields["LockedOrientation"]?.asString.flatMap(InterfaceOrientation.init)
        for kind in SensorKind.proxied {
            claims[kind] = fields["Claims"]?.asDictionary?[kind.rawValue]?.asStrings
        }
    }

    package var value: Value {
        let claimants = SensorKind.proxied.map { kind in
            Value.entry(.string(kind.rawValue), .strings(claims[kind] ?? []))
        }
        return .dictionary(omittingNil: [
            "Version": .string(version),
            "ConfigurationPath": .string(configurationPath),
            "ConfigurationProblems": .strings(configurationProblems),
            "Settings": .array(
                of: "{ss}", settings.sorted(by: <).map { .entry(.string($0.key), .string($0.value)) }),
            "PanelShape": .string(panel.rawValue),
            "PanelOrientation": .string(panelOrientation.rawValue),
            "ScreenOrientation": screen.map { .string($0.rawValue) },
            "PolkitFailed": .bool(hasPolkitFailed),
            "Claims": .array(of: "{sas}", claimants),
            "AppClaims": .strings(appClaims),
            "LockUser": lockUser.map(Value.uint32),
            "LockProgram": lockProgram.map(Value.string),
            "SetAside": .array(of: "u", setAside.map(Value.uint32)),
            "BaseSensor": baseSensor.map(Value.string),
            "LockedOrientation": lockedOrientation.map { .string($0.rawValue) },
        ])
    }
}

extension Value {
    static func dictionary(omittingNil pairs: KeyValuePairs<String, Value?>) -> Value {
        .dictionary(pairs.compactMap { key, value in value.map { (key, $0) } })
    }
}
