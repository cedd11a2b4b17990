import OrientationCore
import UprightClient
import UprightProtocol

/// Everything that `doctor` has seen of the machine.
struct Evidence {
    enum DaemonPresence: Equatable {
        case noBus(String)
        case absent
        case unresponsive(ClientProcess)
        case other(ClientProcess)
        case running(DaemonStatus)
    }

    enum Permission { case granted, refused, polkitMissing }

    enum TabletSwitch: Equatable { case absent, unreadable, on, off }

    /// What came of watching the accelerometer for a while.
    struct Watch: Equatable {
        var seconds: Double
        var sawChange: Bool
        var failedReads: UInt64 = 0
        /// Whether somebody at a terminal was asked to move the device.
        var askedForMotion: Bool = false
        /// Whether one count of the chip is more than its noise.
        var isCoarse: Bool = false
    }

    struct Configuration: Equatable {
        var path: String
        var exists: Bool = true
        /// The file's faults as it is now.
        var problems: [String] = []
        /// Whether the daemon loaded it when it had other faults.
        var isStale: Bool = false
        /// The file's value of each key, by "Section.Key". Nil if it cannot be read from here.
        var values: [String: String]?
        /// The keys to which the file now gives another value than the daemon has.
        var unloadedKeys: [String] = []
    }

    var sensors: [SensorReport] = []
    /// The accelerometers that the firmware lists, by ACPI id.
    var firmwareSensors: [String] = []
    /// Whether there is a Qualcomm DSP that can run sensors.
    var hasSensorCore: Bool = false
    var hwdb: LocalEntries = LocalEntries()
    var configuration: Configuration = Configuration(path: "")
    var daemon: DaemonPresence = .absent
    var isSessionBus: Bool = false
    /// Nil if nobody could be asked.
    var permission: Permission?
    var isRemoteLogin: Bool = false
    /// Whether this is root or the user at the screen. The daemon shows others no light, proximity or heading.
    var isAtScreen: Bool = true
    var watch: Watch?
    /// The owner's answer to whether the machine is held as the sensor says. Nil if nobody was asked.
    var isPoseConfirmed: Bool?
    /// Nil if the sensors could not be claimed.
    var ambient: AmbientWatch?
    /// What clients were told at the end of the watch.
    var state: DaemonState = DaemonState()
    var restrictions: [HeldRestriction] = []
    var lockUserName: String?
    var tabletSwitch: TabletSwitch = .absent
    /// Whether the unit of Upright's own switch is enabled or running.
    var isSwitchEnabled: Bool = false
    /// What a claimant of the hinge was told. Nil if it could not be claimed.
    var claimedHinge: HingeProperties?
    /// The name of a switch that is the machine's own.
    var firmwareSwitch: String?
    /// The accelerometer's, before `doctor` made its own claim.
    var claimants: [ClientProcess] = []
    var autorotates: [RunningAutorotate] = []
    /// Why touch or pen will not follow a turn, if that is known.
    var touchProblem: String?
    /// The names in `XDG_CURRENT_DESKTOP`.
    var desktops: [String] = []
    var desktop: DesktopFamily = .unknown
    var inputs: InputDevices = InputDevices()

    var accelerometers: [SensorReport] { sensors.filter { $0.kind == .accelerometer } }

    var accelerometer: SensorReport? { accelerometers.first { $0.usage == .inUse } }

    /// The values in force, or with no daemon those that would be.
    var settings: [String: String] { status?.settings ?? configuration.values ?? [:] }

    var isSwitchedOff: Bool { accelerometer == nil && settings.accelerometerChoice == "off" }

    var rotation: RotationProperties? { state.rotation }

    var status: DaemonStatus? {
        if case .running(let status) = daemon { status } else { nil }
    }

    /// The steps that give a key of the configuration a value, to go inside a sentence.
    func howToSet(_ assignment: String, under section: String) -> String {
        "set \(assignment) under [\(section)] in \(configuration.path), and run 'sudo systemctl reload upright'"
    }
}
