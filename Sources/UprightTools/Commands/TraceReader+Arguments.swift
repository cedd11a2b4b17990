import UprightCommandLine
import UprightText
import UprightTraces

extension Option {
    static let columns: Option = Option(
        "columns", value: "T,X,Y,Z", help: "Read these columns, counted from 1")
    static let axes: Option = Option(
        "axes", value: "SIGNS", choices: AxisConvention.allCases.map(\.rawValue),
        help: "The axes' signs: android, ios or upright")
}

extension TraceReader {
    /// Opens the trace that the arguments of `replay` name and describe.
    convenience init(_ arguments: Arguments, readsBase: Bool = false) throws(CommandError) {
        var format = TraceFormat(axes: arguments[.axes].flatMap(AxisConvention.init))
        if let text = arguments[.columns] {
            format.columns = ColumnChoice(parsing: text)
            guard format.columns != nil else {
                throw .usage(
                    UsageError(
                        "--columns takes four different numbers from 1 up, such as 1,2,3,4 or 5:ms,1,2,3, "
                            + "not \(text.quoted). The time's unit is s, ms, us or ns."))
            }
        }
        let path = arguments.operand == "-" ? "/dev/stdin" : arguments.operand
        do {
            try self.init(path: path, readsBase: readsBase, format: format)
        } catch {
            throw .failed(error.description)
        }
    }
}
