import UprightLinux
import UprightText

/// Why a trace cannot be read, and where.
package struct TraceError: Error, Equatable, CustomStringConvertible {
    package enum Cause: Error, Equatable {
        case unreadable(LineReader.Failure)
        case noHeader
        case noSamples
        case missingColumn(TraceColumn)
        case repeatedColumn(TraceColumn)
        /// With the number that the user gave.
        case noSuchColumn(Int)
        case notAcceleration(String)
        case severalSensors(String, String)
        case unknownTimeUnit(String)
        /// With the whole line.
        case unknownAxes(String)
        case axesChange
        case missingValue(TraceColumn)
        case tooManyValues(found: Int, columns: Int)
        case notANumber(TraceColumn, String)
        case notALidState(String)
        case mixedDecimalMarks(TraceColumn, String)
        case unclosedQuote
        case timeOutOfRange(Double)
        case timeGoesBack(from: Double, to: Double)
    }

    package let path: String
    /// From 1, or nil if the fault is the whole file's.
    package let line: Int?
    package let cause: Cause
    /// The file's columns, if the fault may be that the wrong ones were read.
    package var columns: [ColumnPreview] = []

    package var description: String {
        let fault = "\(path.printable)\(line.map { ":\($0)" } ?? ""): \(cause)"
        guard !columns.isEmpty else { return fault }
        let advice = [
            "To say which hold the time and the acceleration with gravity, give",
            "'uprightctl replay' their numbers, and the convention of their signs:",
            "  --columns T[:UNIT],X,Y,Z --axes android|ios|upright",
        ]
        return ([fault + ".", "The file's columns are:"] + columns.map(\.description) + advice)
            .joined(separator: "\n")
    }
}

extension TraceError.Cause: CustomStringConvertible {
    /// Whether a choice of other columns could mend it.
    var concernsColumns: Bool {
        switch self {
        case .missingColumn(let column), .missingValue(let column), .notANumber(let column, _):
            TraceColumn.required.contains(column)
        case .noHeader, .noSamples, .repeatedColumn, .noSuchColumn, .notAcceleration, .unknownTimeUnit,
            .timeOutOfRange, .tooManyValues:
            true
        case .unreadable, .severalSensors, .unknownAxes, .axesChange, .notALidState, .mixedDecimalMarks,
            .unclosedQuote,
            .timeGoesBack:
            false
        }
    }

    package var description: String {
        switch self {
        case .unreadable(let failure):
            failure.description
        case .noHeader:
            "found no header. A trace is CSV text that starts with the line t,x,y,z"
        case .noSamples:
            "there are no samples. A trace is CSV text with the columns t,x,y,z"
        case .missingColumn(let column):
            "the header has no column \(column). It needs "
                + (TraceColumn.base.contains(column)
                    ? "base_x, base_y and base_z, from the second accelerometer"
                    : "t, and an accelerometer's x, y and z")
        case .repeatedColumn(let column):
            "the header has more than one column for \(column)"
        case .noSuchColumn(let number):
            "there is no column \(number)"
        case .notAcceleration(let name):
            "\(name.quoted) is not acceleration with gravity, which is what shows the way up"
        case .severalSensors(let first, let second):
            "the rows are of several sensors, \(first.quoted) and \(second.quoted). Keep one accelerometer's"
        case .unknownTimeUnit(let unit):
            "\(unit.quoted) is no known unit of time. Use s, ms, us or ns"
        case .unknownAxes(let line):
            "\(line.quoted) does not name the signs. Write \"# axes: \" and then only "
                + "\(AxisConvention.allCases.map(\.rawValue).alternatives), or use replay's --axes"
        case .axesChange:
            "the signs cannot change here. Keep one \"# axes:\" line, above the first sample"
        case .missingValue(let column):
            "the row has no value for \(column)"
        case .tooManyValues(let found, let columns):
            "the row has \(found) values for \(columns) columns. "
                + "A column has no heading, or a value contains the separator"
        case .notANumber(let column, let text):
            "\(column) is \(text.quoted), which is not a finite number"
        case .notALidState(let text):
            "\(TraceColumn.lidClosed) is \(text.quoted). Use 0 or 1"
        case .mixedDecimalMarks(let column, let text):
            "\(column) is \(text.quoted), but earlier numbers have the other decimal mark. "
                + "Use one mark, and no thousands separators"
        case .unclosedQuote:
            "a quote is not closed within \(TraceParser.rowLimit) characters, the limit of a row"
        case .timeOutOfRange(let time):
            "t is \(time.compact) s, beyond the limit of \(RecordDecoder.timeLimit.compact). "
                + "If it is not in seconds, name its unit in the header, as in \"t (ms)\", or with replay's --columns"
        case .timeGoesBack(let earlier, let later):
            "t goes back from \(earlier.compact) to \(later.compact) s. Rows must be in order of time"
        }
    }
}
