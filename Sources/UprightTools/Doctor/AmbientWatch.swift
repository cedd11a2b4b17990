import OrientationCore
import UprightClient
import UprightLinux
import UprightText

/// What came of watching the light sensor, the proximity sensor and the compass for some seconds.
struct AmbientWatch: Equatable {
    static let kinds: [SensorKind] = [.light, .proximity, .compass]
    /// Seconds. A sensor is read at least twice a second, so this is enough to see it fail or stand still.
    private static let shortest: Double = 3
    /// Seconds. This gives a slow sensor time to start, and a raw value time to show its noise.
    private static let longest: Double = 6

    /// What a claimant was told at the end.
    var state: DaemonState = DaemonState()
    /// The reads of each sensor in use that failed meanwhile.
    var failedReads: [SensorKind: UInt64] = [:]
    /// The lowest and highest raw value of a proximity sensor that has no threshold.
    var rawProximity: ClosedRange<Double>?
}

extension AmbientWatch {
    /// - Parameter unused: A proximity sensor that the daemon does not read, for lack of a threshold.
    init(through daemon: DaemonConnection, unused: SensorReport?) throws(CommandError) {
        func inUse() throws(CommandError) -> [SensorReport] {
            try daemon.sensors().filter { Self.kinds.contains($0.kind) && $0.usage == .inUse }
        }
        let before = try inUse()
        guard !before.isEmpty || unused != nil else { return }
        let client = SensorClient(
            on: daemon.connection, ClientRequest(claims: before.map { .sensor($0.kind) }))
        var now = before
        let start = Uptime.now
        var limit: Double {
            let isWaiting = client.isWaiting || now.contains { $0.activity.sampleAge != 0 }
            return isWaiting || unused != nil ? Self.longest : Self.shortest
        }
        while Uptime.now - start < limit {
            if let value = unused.flatMap(Self.rawValue) {
                let seen = rawProximity ?? value...value
                rawProximity = min(seen.lowerBound, value)...max(seen.upperBound, value)
            }
            try daemon.run(for: 0.2)
            now = try inUse()
        }
        state = client.state
        for sensor in now {
            let earlier =
                before.first { $0.id == sensor.id && $0.kind == sensor.kind }?.activity.failedReads ?? 0
            failedReads[sensor.kind] = sensor.activity.failedReads - min(sensor.activity.failedReads, earlier)
        }
    }

    private static func rawValue(of sensor: SensorReport) -> Double? {
        ["in_proximity_raw", "in_proximity0_raw"].lazy
            .compactMap { try? Files.attribute(sensor.sysPath + "/" + $0) }
            .compactMap { Double(decimal: $0) }.first { $0.isFinite }
    }
}
