/// Tells a device's reader to read one sensor for one role.
package struct ReadOrder: Equatable, Sendable {
    /// Stamps the reader's events. A new one makes the reader open the sensor afresh.
    package let serial: Int
    package let role: Role
    package let sensor: Sensor
    /// What clients were last told. A flat device keeps that orientation.
    package let previous: Reading?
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

/// What a reader reports about one order.
package enum ReadEvent: Equatable, Sendable {
    case reading(Reading)
    case sample(SensorSample)
    /// Reads have failed for ten seconds. The next good sample gives a reading.
    case failing
    /// Reads fail, and the device is no longer in sysfs.
    case vanished
}
