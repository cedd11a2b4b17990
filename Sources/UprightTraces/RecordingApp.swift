import OrientationCore

/// A phone app, recognised by the header of its export.
enum RecordingApp {
    /// It uses Android's signs on iOS too. Without its column for the total, anyone might have typed the header.
    case phyphox(isCertain: Bool)
    /// Its header is the same for each sensor and platform.
    case sensorLogger
    /// It uses the platform's signs. The name of the total, if there is one, tells the platform.
    case physicsToolbox(AxisConvention?)

    /// - Parameter headings: The letters and digits of each, in lower case.
    init?(headings: [String]) {
        func has(_ starts: String...) -> Bool {
            starts.allSatisfy { start in headings.contains { $0.hasPrefix(start) } }
        }
        if has("gfx", "gfy", "gfz") {
            self = .physicsToolbox(has("tgf") ? .android : has("gftotal") ? .ios : nil)
        } else if has("secondselapsed") {
            self = .sensorLogger
        } else if has("accelerationxms", "accelerationyms", "accelerationzms") {
            self = .phyphox(isCertain: has("absoluteacceleration"))
        } else if headings == ["times", "xms2", "yms2", "zms2"] {
            self = .phyphox(isCertain: false)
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
        case .physicsToolbox(let axes):
            return axes.map(Signs.known) ?? .assumed(.android)
        case .sensorLogger:
            return try SensorLoggerFile(path: path ?? "").signs(firstReading: firstReading)
        }
    }
}
