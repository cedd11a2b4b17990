/// What is known about one sensor, for people who are looking for a fault.
package struct SensorReport: Equatable, Sendable {
    package enum Usage: String, Sendable {
        /// The one of its kind that claims get.
        case inUse = "in-use"
        /// It would take over if the one in use went away.
        case spare
        /// It is passed over: see `usageReason`.
        case ignored
    }

    package enum Method: String, Sendable {
        case buffer, polling, events, simulation
    }

    /// Where a setting came from.
    package enum Origin: String, Sendable {
        case configuration, udev, kernel, `default`
    }

    package struct Mounting: Equatable, Sendable {
        /// As it is applied, with the derived third row.
        package var matrix: MountMatrix
        package var matrixOrigin: Origin
        package var tiltSign: TiltSign
        package var tiltSignOrigin: Origin
        /// The kernel's matrix, if udev or the configuration has replaced it with a different one.
        package var overriddenMatrix: MountMatrix?

        package init(matrix: MountMatrix, matrixOrigin: Origin, tiltSign: TiltSign, tiltSignOrigin: Origin) {
            self.matrix = matrix
            self.matrixOrigin = matrixOrigin
            self.tiltSign = tiltSign
            self.tiltSignOrigin = tiltSignOrigin
        }
    }

    /// How reading has gone. The figures are coarse, because anyone may see them.
    package struct Activity: Equatable, Sendable {
        package var isRunning: Bool = false
        /// Whole seconds since the last good sample, or since a silent buffer was last found right.
        package var sampleAge: Double?
        /// Whole seconds for which a running sensor has given exactly the same value.
        package var unchangedFor: Double?
        /// The size of gravity as an accelerometer reads it, to two digits. About 9.8 if its scale is right.
        package var gravity: Double?
        /// Whether the chip, or one of its axes, has been found to have stopped measuring.
        package var isFrozen: Bool = false
        /// "x", "y" or "z", if that axis has stayed exactly the same while the device moved.
        package var frozenAxis: String?
        package var failedReads: UInt64 = 0
        package var lastError: String?

        package init() {}
    }

    package var kind: SensorKind
    /// The name for the configuration, the same after a reboot.
    package var id: String
    /// The driver's name for it.
    package var name: String
    /// Empty for a simulated sensor.
    package var sysPath: String
    /// "display", "base" or "camera". For accelerometers.
    package var location: String?
    package var usage: Usage = .spare
    package var usageReason: String = ""
    /// Whether it is a spare with no less evidence than the one in use.
    package var isTied: Bool = false
    /// Whether it is ignored because a udev rule hides it.
    package var isHidden: Bool = false
    /// Whether it is a proximity sensor for which nothing says what is near.
    package var lacksThreshold: Bool = false
    package var method: Method = .polling
    package var methodReason: String = ""
    /// For accelerometers.
    package var mounting: Mounting?
    /// Faults in its description, such as a malformed matrix.
    package var problems: [String] = []
    package var activity: Activity = Activity()

    package init(kind: SensorKind, id: String, name: String, sysPath: String) {
        self.kind = kind
        self.id = id
        self.name = name
        self.sysPath = sysPath
    }
}
