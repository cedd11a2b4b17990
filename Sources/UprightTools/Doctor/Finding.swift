import UprightText

/// What a check has to say about one link of the chain.
struct Finding: Equatable {
    enum Verdict: String {
        case ok
        /// Worth knowing, but not known to stop the screen from turning.
        case warning
        case fault
        /// An earlier link is broken, or this one cannot be seen from here.
        case skipped
    }

    /// The names that scripts and docs/troubleshooting.md know findings by.
    enum Code: String, CaseIterable {
        case noSensor = "no-sensor"
        case noDriver = "no-driver"
        case baseSensorOnly = "base-sensor-only"
        case switchedOff = "switched-off"
        case sensorIgnored = "sensor-ignored"
        case twoDisplaySensors = "two-display-sensors"
        case spareInUse = "spare-in-use"
        case malformedMatrix = "malformed-matrix"
        case overriddenMatrix = "overridden-matrix"
        case hwdbSyntax = "hwdb-syntax"
        case hwdbNoMatch = "hwdb-no-match"
        case hwdbNotApplied = "hwdb-not-applied"
        case badConfiguration = "bad-configuration"
        case staleConfiguration = "stale-configuration"
        case noBus = "no-bus"
        case daemonNotRunning = "daemon-not-running"
        case daemonNotAnswering = "daemon-not-answering"
        case otherDaemon = "other-daemon"
        case otherVersion = "other-version"
        case polkitRefused = "polkit-refused"
        case silent = "silent-readings"
        case frozen = "frozen-readings"
        case frozenAxis = "frozen-axis"
        case implausibleScale = "implausible-scale"
        case notUpright = "not-upright"
        case locked
        case restricted
        case limitedDefaults = "limited-defaults"
        case tabletModeOff = "tablet-mode-off"
        case noTabletMode = "no-tablet-mode"
        case hingeNotSetUp = "hinge-not-set-up"
        case hingeUnavailable = "hinge-unavailable"
        case hingeUnchecked = "hinge-unchecked"
        case hingeUnknown = "hinge-unknown"
        case firmwareSwitch = "firmware-switch"
        case unclaimed = "nobody-claiming"
        case onlyViewers = "only-viewers"
        case touchNotFollowing = "touch-not-following"
        case deadSensor = "dead-sensor"
        case steadyReading = "steady-reading"
        case noThreshold = "no-threshold"
    }

    var verdict: Verdict
    var code: Code?
    var message: String
    /// What to do about it.
    var advice: String?
    /// Goes after the message for the owner, and stays out of a bug report.
    var personalDetail: String = ""

    static func ok(_ message: String) -> Finding {
        Finding(verdict: .ok, message: message)
    }

    /// The owner's own choice, which may explain what the screen does but needs no repair.
    static func chosen(_ code: Code, _ message: String) -> Finding {
        Finding(verdict: .ok, code: code, message: message)
    }

    static func skipped(_ message: String) -> Finding {
        Finding(verdict: .skipped, message: message)
    }

    static func warning(_ code: Code, _ message: String, advice: String?) -> Finding {
        Finding(verdict: .warning, code: code, message: message, advice: advice)
    }

    static func fault(_ code: Code, _ message: String, advice: String?) -> Finding {
        Finding(verdict: .fault, code: code, message: message, advice: advice)
    }
}

/// One link of the chain. It judges evidence, and does no I/O.
struct Check: Sendable {
    let name: String
    let judge: @Sendable (Evidence) -> [Finding]

    /// From the kernel to the desktop, and then the sensors that do not turn the screen.
    static let chain: [Check] = [
        .sensor, .matrix, .hwdb, .configuration, .daemon, .polkit, .readings, .scale, .pose, .rotation,
        .hinge,
        .tabletMode, .desktop, .light, .proximity, .compass,
    ]
}
