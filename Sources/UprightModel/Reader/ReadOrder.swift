import OrientationCore

/// Tells a reader to read its sensor for one role.
package struct ReadOrder: Equatable, Sendable {
    /// Stamps the reader's reports. A new one makes the reader open the sensor afresh.
    package let serial: Int
    package let role: Role
    package let sensor: Sensor
    /// What clients were last told. A flat device keeps that orientation.
    package let previous: Reading?
    /// What was found out about the chip before its reader existed, as by the last daemon.
    package var chip: FreezeDetector.Findings = FreezeDetector.Findings()
    /// Whether the machine woke from a sleep a moment ago.
    package var followsResume: Bool = false
    /// The samples that are wanted themselves, besides the readings.
    package var samples: Demand = .off

    package init(serial: Int, role: Role, sensor: Sensor, previous: Reading?) {
        self.serial = serial
        self.role = role
        self.sensor = sensor
        self.previous = previous
    }
}

/// What a reader has to tell the engine.
package enum ReaderReport: Equatable, Sendable {
    case reading(Reading)
    case sample(SensorSample)
    case health(Health)
    /// Reads fail because the device has gone.
    case vanished
}
