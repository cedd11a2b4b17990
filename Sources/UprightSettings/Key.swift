import OrientationCore

/// One key of the configuration file.
package struct Key {
    package let section: String
    package let name: String
    let assign: (String, inout Settings) throws(BadValue) -> Void
    let copy: (Settings, inout Settings) -> Void
    let text: (Settings) -> String

    private init<Setting: SettingValue>(
        _ section: String, _ name: String, _ path: WritableKeyPath<Settings, Setting>,
        _ parse: @escaping (String) throws(BadValue) -> Setting
    ) {
        self.section = section
        self.name = name
        assign = { (text, settings) throws(BadValue) in settings[keyPath: path] = try parse(text) }
        copy = { source, settings in settings[keyPath: path] = source[keyPath: path] }
        text = { $0[keyPath: path].settingText }
    }

    /// "Section.Key"
    var path: String { section + "." + name }

    /// Every key, in the order of the manual.
    package static var all: [Key] {
        [
            Key("Accelerometer", "Sensor", \.[.accelerometer].choice, ValueSyntax.choice),
            Key("Accelerometer", "ForcePolling", \.[.accelerometer].forcesPolling, ValueSyntax.flag),
            Key("Accelerometer", "MountMatrix", \.mountMatrix, ValueSyntax.matrix),
            Key("Accelerometer", "TiltSign", \.tiltSign, ValueSyntax.tiltSign),
            Key("Accelerometer", "Sensitivity", \.sensitivity, ValueSyntax.enumeration),
            Key("Light", "Sensor", \.[.light].choice, ValueSyntax.choice),
            Key("Light", "ForcePolling", \.[.light].forcesPolling, ValueSyntax.flag),
            Key("Light", "Smoothing", \.lightSmoothing, ValueSyntax.smoothing),
            Key("Proximity", "Sensor", \.[.proximity].choice, ValueSyntax.choice),
            Key("Proximity", "Threshold", \.proximityThreshold, ValueSyntax.threshold),
            Key("Compass", "Sensor", \.[.compass].choice, ValueSyntax.choice),
            Key("Compass", "ForcePolling", \.[.compass].forcesPolling, ValueSyntax.flag),
            Key("Hinge", "Sensor", \.[.hinge].choice, ValueSyntax.choice),
            Key("Hinge", "LidSensor", \.hinge.lidSensor) { $0 },
            Key("Hinge", "BaseSensor", \.hinge.baseSensor) { $0 },
            Key("Hinge", "LidMatrix", \.hinge.lidMatrix, ValueSyntax.hingeMatrix),
            Key("Hinge", "BaseMatrix", \.hinge.baseMatrix, ValueSyntax.hingeMatrix),
            Key("Hinge", "LidOffset", \.hinge.lidOffset, ValueSyntax.offset),
            Key("Hinge", "BaseOffset", \.hinge.baseOffset, ValueSyntax.offset),
            Key("Hinge", "LidScale", \.hinge.lidScale, ValueSyntax.threshold),
            Key("Hinge", "BaseScale", \.hinge.baseScale, ValueSyntax.threshold),
            Key("Rotation", "PanelShape", \.panel) { text throws(BadValue) in
                try ValueSyntax.enumeration(text) as PanelShape
            },
            Key("Rotation", "PanelOrientation", \.panelOrientation) { text throws(BadValue) in
                let words = SensorOrientation.allCases.map { ($0.rawValue, $0) }
                return try ValueSyntax.word(text, among: words, synonyms: OrientationList.synonyms)
            },
            Key("Rotation", "DefaultOrientations", \.defaultOrientations, ValueSyntax.orientations),
            Key("Rotation", "AllowOverridingDefaults", \.allowsOverridingDefaults, ValueSyntax.flag),
            Key("Rotation", "AllowUpsideDown", \.allowsUpsideDown, ValueSyntax.flag),
            Key("Authorization", "RequirePolkit", \.requiresPolkit, ValueSyntax.flag),
        ]
    }
}
