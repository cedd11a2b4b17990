import OrientationCore
import UprightClient
import UprightCommandLine
import UprightProtocol

/// The `monitor-sensor` program. Scripts parse its lines, so they are those of iio-sensor-proxy's.
package enum MonitorSensor {
    private static let all: Option = Option("all", letter: "a", help: "Monitor all the sensors (the default)")

    package static let command: Command = Command(
        name: "monitor-sensor", summary: "Show each change of the sensors, in the words of iio-sensor-proxy",
        details: "For new scripts, 'uprightctl monitor --json' is easier to parse.",
        options: [all] + SensorKind.proxied.map(\.option) + [.session], example: "monitor-sensor --accel"
    ) { arguments throws(CommandError) in
        try follow(
            arguments.has(all) ? SensorKind.proxied : arguments.sensors, on: DaemonConnection(arguments))
        return 0
    }

    private static func follow(_ kinds: [SensorKind], on daemon: DaemonConnection) throws(CommandError) {
        Output.line("    Waiting for iio-sensor-proxy to appear")
        var shownOwner: String?
        daemon.follow(ClientRequest(claims: kinds.map(Claim.sensor))) { old, new in
            if old == DaemonState(), let fault = new.fault, fault.isRefusal,
                case .sensor(let kind) = fault.claim
            {
                daemon.fail(.failed("Failed to claim \(kind.noun): \(daemon.explain(fault))"))
            }
            if shownOwner != nil, shownOwner != new.owner {
                shownOwner = nil
                Output.line("--- iio-sensor-proxy vanished, waiting for it to appear")
            }
            guard new.fault == nil else { return }
            let lines = StockLines(values: new.sensors)
            let isFirst = shownOwner == nil
            shownOwner = new.owner
            if isFirst { (["+++ iio-sensor-proxy appeared"] + kinds.map(lines.summary)).forEach(Output.line) }
            for kind in kinds {
                // With the original, a claim's first reading comes as a change, and scripts act on that line.
                let known = new.has(kind) ? kind.readings.filter(lines.isKnown) : []
                lines.changes(isFirst ? known : new.changes(of: kind, since: old), of: kind).forEach(
                    Output.line)
            }
        }
        try daemon.run()
    }
}
