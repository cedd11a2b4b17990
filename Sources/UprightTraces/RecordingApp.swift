import OrientationCore
import UprightLinux

/// A phone app, recognised by the header of its export.
enum RecordingApp {
    /// It uses Android's signs on iOS too.
    case phyphox(isCertain: Bool)
    /// Headings that phyphox writes for its simple experiments, but that anyone might type.
    case phyphoxOrTyped(isQuoted: Bool)
    /// Its header is the same for each sensor and platform.
    case sensorLogger
    /// It uses the platform's signs. The name of the total, if there is one, tells the platform.
    case physicsToolbox(AxisConvention?)

    /// Sensor Logger's files that have the same header, but no gravity.
    private static let sensorLoggersOtherFiles: Set<String> = [
        "Accelerometer.csv", "Gyroscope.csv", "GyroscopeUncalibrated.csv", "Magnetometer.csv",
        "MagnetometerUncalibrated.csv",
    ]

    /// - Parameter headings: The letters and digits of each, in lower case.
    /// - Parameter isQuoted: Whether the header has quotes, as phyphox's does until a spreadsheet saves it.
    init?(headings: [String], isQuoted: Bool) {
        func has(_ starts: String...) -> Bool {
            starts.allSatisfy { start in headings.contains { $0.hasPrefix(start) } }
        }
        if has("gfx", "gfy", "gfz") {
            self = .physicsToolbox(has("tgf") ? .android : has("gftotal") ? .ios : nil)
        } else if has("secondselapsed") {
            self = .sensorLogger
        } else if has("accelerationxms", "accelerationyms", "accelerationzms") {
            self = .phyphox(isCertain: isQuoted || has("absoluteacceleration"))
        } else if headings == ["times", "xms2", "yms2", "zms2"] {
            self = .phyphoxOrTyped(isQuoted: isQuoted)
        } else {
            return nil
        }
    }

    /// The heading to take where the export has several for one column.
    func name(of column: TraceColumn) -> String? {
        switch self {
        case .sensorLogger where column == .t: "secondselapsed"
        // Its ax, ay and az lack gravity.
        case .physicsToolbox where column != .t: "gf" + column.rawValue
        default: nil
        }
    }

    /// The unit of the axes, where the header names none.
    func unit(under axes: AxisConvention) -> AccelerationUnit? {
        guard case .sensorLogger = self, axes == .android else { return nil }
        return .metresPerSecondSquared
    }

    /// The signs of an export with this first reading. It throws if the file's name is that of another sensor.
    func signs(firstReading: Vector, path: String?) throws(TraceError.Cause) -> Signs {
        switch self {
        case .phyphox(let isCertain):
            return Signs(axes: .android, isCertain: isCertain)
        case .phyphoxOrTyped(let isQuoted):
            return .assumed(isQuoted ? .android : .upright)
        case .physicsToolbox(let axes):
            return axes.map(Signs.known) ?? .assumed(.android)
        case .sensorLogger:
            if let name = path.map(Files.lastComponent), Self.sensorLoggersOtherFiles.contains(name) {
                throw .notAcceleration(name)
            }
            if let axes = path.flatMap(Self.sensorLoggerAxes) { return .known(axes) }
            // Sensor Logger gives readings in g only with the signs of iOS.
            return .assumed(firstReading.length < 3 ? .ios : .android)
        }
    }

    /// What the `Metadata.csv` beside an export says. Only Android has `TotalAcceleration.csv`.
    private static func sensorLoggerAxes(path: String) -> AxisConvention? {
        let name = Files.lastComponent(of: path)
        let metadata = String(decoding: path.utf8.dropLast(name.utf8.count), as: UTF8.self) + "Metadata.csv"
        if Files.isRegular(metadata),
            var lines = try? LineReader(path: metadata, fileLimit: 65536, lineLimit: 4096),
            let header = try? lines.next(), let line = try? lines.next()
        {
            let (keys, values) = (TraceRow(header, separator: .comma), TraceRow(line, separator: .comma))
            func value(_ key: String) -> String? {
                keys.fields.firstIndex { TraceHeading($0).letters == key }.map {
                    TraceHeading(values[$0]).letters
                }
            }
            if let platform = value("platform").flatMap(AxisConvention.init) {
                return value("standardisation") == "true" ? .android : platform
            }
        }
        return TraceHeading(name).letters.hasSuffix("totalaccelerationcsv") ? .android : nil
    }
}
