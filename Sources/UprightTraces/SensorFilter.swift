/// Picks the accelerometer's rows out of a log in which several sensors share the columns x, y and z.
struct SensorFilter {
    /// Headings of columns that say which sensor a row is from.
    private static let sourceHeadings: Set<String> = [
        "sensor", "sensortype", "sensorname", "sensorid", "device", "deviceid", "devicename", "chip", "imu",
    ]
    /// Headings of columns that may name a row's sensor, or anything else, such as an activity.
    private static let labelHeadings: Set<String> = ["type", "source", "name", "kind"]

    private let sourcePositions: [Int]
    private let labelPositions: [Int]
    /// What each source column said in the rows that were accepted, by position.
    private var sources: [Int: String] = [:]
    /// The label of the latest row that was not accepted.
    private(set) var skippedLabel: String?

    init(headings: [TraceHeading]) {
        sourcePositions = headings.indices.filter { Self.sourceHeadings.contains(headings[$0].letters) }
        labelPositions = headings.indices.filter { Self.labelHeadings.contains(headings[$0].letters) }
    }

    /// Returns false for a row of another kind of sensor, and throws for a row of a second accelerometer.
    mutating func accepts(_ row: TraceRow) throws(TraceError.Cause) -> Bool {
        for position in sourcePositions + labelPositions where TraceHeading(row[position]).namesOtherSensor {
            skippedLabel = row[position]
            return false
        }
        for position in sourcePositions where !row[position].isEmpty {
            let source = row[position]
            if let earlier = sources[position], TraceHeading(earlier).letters != TraceHeading(source).letters
            {
                throw .severalSensors(earlier, source)
            }
            sources[position] = source
        }
        return true
    }
}
