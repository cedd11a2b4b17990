import UprightCommandLine
import UprightTraces

extension TraceReader {
    /// Opens the trace that the arguments of `replay` name.
    convenience init(_ arguments: Arguments, readsBase: Bool = false) throws(CommandError) {
        let path = arguments.operand == "-" ? "/dev/stdin" : arguments.operand
        do {
            try self.init(path: path, readsBase: readsBase)
        } catch {
            throw .failed(error.description)
        }
    }
}
