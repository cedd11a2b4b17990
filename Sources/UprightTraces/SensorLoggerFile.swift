import OrientationCore
import UprightLinux

/// A file of Sensor Logger's. Only its name tells the sensor, and only the `Metadata.csv` beside it the platform.
struct SensorLoggerFile {
    private static let withGravity: [String] = ["totalacceleration", "gravity", "accelerometeruncalibrated"]
    private static let withoutGravity: [String] = ["accelerometer", "gyroscope", "magnetometer"]

    let path: String

    private var name: String { Files.lastComponent(of: path) }

    /// It throws if the file has the name of another sensor, or is a copy such as "Magnetometer (1).csv".
    func signs(firstReading: Vector) throws(TraceError.Cause) -> Signs {
        let words = TraceHeading(name).name
        let others = words.filter { !Self.withGravity.contains(where: $0.hasPrefix) }
        guard !others.contains(where: { Self.withoutGravity.contains(where: $0.hasPrefix) }) else {
            throw .notAcceleration(name)
        }
        // A file under another name may be of any sensor, or of another recording.
        if let axes = metadataAxes { return Signs(axes: axes, isCertain: others.count < words.count) }
        // Only Android has this file.
        if words.contains("totalacceleration") { return .known(.android) }
        // Sensor Logger gives readings in g only with the signs of iOS.
        return .assumed(firstReading.length < 3 ? .ios : .android)
    }

    private var metadataAxes: AxisConvention? {
        let metadata = readMetadata()
        guard let platform = metadata["platform"].flatMap(AxisConvention.init) else { return nil }
        // A spreadsheet may have translated "true" and "false".
        guard platform == .ios, let standardisation = metadata["standardisation"] else { return platform }
        return Bool(standardisation).map { $0 ? .android : .ios }
    }

    /// The letters and digits of each key and its value, under any separator.
    private func readMetadata() -> [String: String] {
        let file = String(decoding: path.utf8.dropLast(name.utf8.count), as: UTF8.self) + "Metadata.csv"
        func letters(_ row: TraceRow) -> [String] { row.fields.map { TraceHeading($0).letters } }
        guard !path.isEmpty, Files.isRegular(file),
            var lines = try? LineReader(path: file, fileLimit: 65536, lineLimit: 4096)
        else { return [:] }
        while let line = try? lines.next() {
            if let keys = TraceRow.readings(of: line).first(where: { letters($0).contains("platform") }) {
                let values = TraceRow((try? lines.next()) ?? "", separator: keys.separator)
                return Dictionary(zip(letters(keys), letters(values))) { first, _ in first }
            }
        }
        return [:]
    }
}
