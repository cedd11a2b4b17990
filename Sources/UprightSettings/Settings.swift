import OrientationCore

/// What the owner has configured. A new value holds the defaults.
package struct Settings: Equatable, Sendable {
    /// Which sensor of a kind to use.
    package enum Choice: Equatable, Sendable {
        case automatic
        case off
        /// By its id, label or name.
        case named(String)
    }

    /// The settings that each kind of sensor has.
    package struct Source: Equatable, Sendable {
        package var choice: Choice = .automatic
        package var forcesPolling: Bool = false
    }

    package var mountMatrix: MountMatrix?
    package var tiltSign: TiltSign?
    package var sensitivity: Sensitivity = .balanced
    package var lightSmoothing: LightSmoothing = .normal
    package var proximityThreshold: Double?
    package var panel: PanelShape?
    /// The edge of the panel that is up when the case is upright.
    package var panelOrientation: SensorOrientation?
    package var defaultOrientations: OrientationList = .all
    package var allowsOverridingDefaults: Bool = true
    package var allowsUpsideDown: Bool = true
    package var requiresPolkit: Bool = true
    package var hinge: HingeSettings = HingeSettings()
    /// Whether the hinge's settings are just those that `calibrate --hinge` saved.
    package var isHingeChecked: Bool = false

    private var sources: [SensorKind: Source] = Dictionary(
        uniqueKeysWithValues: SensorKind.allCases.map { ($0, Source()) })

    package init() {}

    package subscript(kind: SensorKind) -> Source {
        get { sources[kind] ?? Source() }
        set { sources[kind] = newValue }
    }
}
