import UprightText

/// A reason to doubt that a trace means what it was read as.
package enum TraceWarning: Equatable, CustomStringConvertible {
    case noGravity
    case magneticField
    case severalSensors
    case severalDevices(String, String)
    case skippedFormula(String)
    case roundedTimes
    /// With the mean number of seconds between rows.
    case unlikelyInterval(Double)
    case unknownHeader(String)
    case ambiguousNumber(String)
    case assumedAxes(AxisConvention)

    package var description: String {
        switch self {
        case .noGravity:
            "x, y and z show no steady gravity. "
                + "Linear acceleration, a gyroscope or a magnetometer cannot tell which way is up"
        case .magneticField:
            "the readings have the size of the Earth's magnetic field, so they may be a magnetometer's. "
                + "If they are acceleration, name the columns t,ax,ay,az"
        case .severalSensors:
            "the rows jump back and forth, as those of several sensors do. Keep one accelerometer's"
        case .severalDevices(let first, let second):
            "the rows are from several devices, \(first.quoted) and \(second.quoted). Keep one accelerometer's"
        case .skippedFormula(let text):
            "\(text.quoted) looks like a spreadsheet's failed formula, and its rows were skipped as comments"
        case .roundedTimes:
            "many rows share each time, so turns come late or not at all. "
                + "A spreadsheet may have rounded t: save it with all its digits"
        case .unlikelyInterval(let interval):
            "t was read as seconds, which puts the rows \(Float(interval)) s apart. "
                + "Name its unit in the header, as in \"t (ms)\" or \"t (s)\""
        case .unknownHeader(let comment):
            "the comment \(comment.quoted) is no known header, so the columns were read as t,x,y,z. "
                + "Add a header with those names, in the right order"
        case .ambiguousNumber(let text):
            "\(text.quoted) was read as a decimal fraction. If its mark separates thousands, save it without"
        case .assumedAxes(let axes):
            "the signs of the axes are not certain, and were read as \"# axes: \(axes)\". Put that line "
                + "above the header, with \(AxisConvention.allCases.map(\.rawValue).alternatives)"
        }
    }
}
