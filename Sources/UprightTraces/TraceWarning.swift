import UprightText

/// A reason to doubt that a trace means what it was read as.
package enum TraceWarning: Equatable, CustomStringConvertible {
    case noGravity
    case roundedTimes
    /// With the mean number of seconds between rows.
    case unlikelyInterval(Double)
    case ambiguousNumber(String)
    /// The trace has no header.
    case assumedColumns
    case assumedAxes(AxisConvention)

    package var description: String {
        switch self {
        case .noGravity:
            "x, y and z are too small to include gravity, which is what shows the way up. "
                + "Record acceleration with gravity"
        case .roundedTimes:
            "many rows share each time, so turns come late or not at all. "
                + "A spreadsheet may have rounded t: save it with all its digits"
        case .unlikelyInterval(let interval):
            "t was read as seconds, which puts the rows \(Float(interval)) s apart. "
                + "Name its unit in the header, as in \"t (ms)\" or \"t (s)\", or with replay's --columns"
        case .ambiguousNumber(let text):
            "\(text.quoted) was read as a decimal fraction. If its mark separates thousands, save it without"
        case .assumedColumns:
            "there is no header, so the columns were read as t,x,y,z. "
                + "Add a header, or choose the columns with replay's --columns"
        case .assumedAxes(let axes):
            "the file does not say which signs its axes have, so those of \(axes.origin) were assumed. "
                + "Choose \(AxisConvention.allCases.map(\.rawValue).alternatives) with replay's --axes, "
                + "or with a line such as \"# axes: \(axes)\" above the header"
        }
    }
}

extension AxisConvention {
    fileprivate var origin: String {
        switch self {
        case .upright: "Upright"
        case .android: "Android"
        case .ios: "iOS"
        }
    }
}
