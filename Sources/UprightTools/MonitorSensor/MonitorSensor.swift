import OrientationCore
import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

/// The `monitor-sensor` program. Scripts parse its lines, so they are those of iio-sensor-proxy's.
package enum MonitorSensor {
    private static let all: Option = Option("all", letter: "a", help: "Monitor all the sensors (the default)")
    private static let selectors: [(option: Option, kind: SensorKind)] = [
        (Option("accel", help: "Monitor the accelerometer"), .accelerometer),
        (Option("light", help: "Monitor the light sensor"), .light),
        (Option("proximity", help: "Monitor the proximity sensor"), .proximity),
        (Option("compass", help: "Monitor the compass"), .compass),
    ]

    package static let command: Command = Command(
        name: "monitor-sensor", summary: "Show each change of the sensors, in the words of iio-sensor-proxy",
        details: "For new scripts, 'uprightctl monitor --json' is easier to parse.",
        options: [all] + selectors.map(\.option) + [.session], example: "monitor-sensor --accel"
    ) { arguments throws(CommandError) in
        let chosen = selectors.filter { arguments.has($0.option) }.map(\.kind)
        try follow(
            chosen.isEmpty || arguments.has(all) ? SensorKind.allCases : chosen, on: DaemonClient(arguments))
        return 0
    }

    private static func follow(_ kinds: [SensorKind], on daemon: DaemonClient) throws(CommandError) {
        Output.line("    Waiting for iio-sensor-proxy to appear")
        var isPresent = false
        var isRefused = false
        var feed: SensorFeed?
        feed = SensorFeed(claiming: kinds, from: daemon) { event in
            let lines = StockLines(values: feed?.values ?? [:])
            switch event {
            case .absent:
                if isPresent { Output.line("--- iio-sensor-proxy vanished, waiting for it to appear") }
                isPresent = false
            case .appeared where !isRefused:
                if isPresent { Output.line("--- iio-sensor-proxy vanished, waiting for it to appear") }
                isPresent = true
                Output.line("+++ iio-sensor-proxy appeared")
                for kind in kinds { Output.line(lines.summary(of: kind)) }
                // With the original, a claim's first reading comes as a change, and scripts act on that line.
                for kind in kinds where feed?.has(kind) == true {
                    lines.changes(kind.readings.filter(lines.isKnown), of: kind).forEach(Output.line)
                }
            case .changed(let properties):
                for kind in kinds { lines.changes(properties, of: kind).forEach(Output.line) }
            case .refused(let kind, let error) where error.name == .accessDenied:
                isRefused = true
                daemon.fail(
                    .failed(
                        "Failed to claim \(StockLines.noun(kind)): \(daemon.explain(error, needing: .claimSensor))"
                    ))
            case .appeared, .refused:
                break
            }
        }
        try daemon.run()
    }
}
