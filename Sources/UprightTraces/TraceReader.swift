import OrientationCore
import UprightLinux
import UprightText

/// Reads a `t,x,y,z` trace sample by sample, in constant memory. `docs/traces.md` has the format.
package final class TraceReader {
    /// The most bytes in a trace: about a week at 50 Hz.
    package static let sizeLimit: Int64 = 1 << 30

    private let path: String
    private var lines: LineReader
    private var parser: TraceParser
    /// The line on which the current row began.
    private var rowStart: Int = 0

    /// - Parameters:
    ///   - readsBase: Whether to require and read the columns of a convertible's base.
    ///   - format: What the user has said about the trace.
    package init(path: String, readsBase: Bool = false, format: TraceFormat = TraceFormat())
        throws(TraceError)
    {
        self.path = path
        parser = TraceParser(path: path, readsBase: readsBase, format: format)
        do {
            lines = try LineReader(path: path, fileLimit: Self.sizeLimit, lineLimit: TraceParser.rowLimit)
        } catch {
            throw TraceError(path: path, line: nil, cause: .unreadable(error))
        }
    }

    /// Reasons to doubt the rows so far, each with the file's name. Show them after the last row.
    package var warnings: [String] { parser.warnings.map { "\(path.printable): \($0)." } }

    /// The display's next sample, or nil after the last.
    package func next() throws(TraceError) -> Sample? {
        try nextRecord()?.sample
    }

    /// The next row, or nil after the last. Times never go back. A trace without samples is an error.
    package func nextRecord() throws(TraceError) -> TraceRecord? {
        while let line = try nextLine() {
            if !parser.isInsideRow { rowStart = lines.lineNumber }
            do {
                if let record = try parser.record(from: line) { return record }
            } catch {
                throw fault(error, line: rowStart)
            }
        }
        do {
            try parser.finish()
        } catch {
            throw fault(error, line: parser.isInsideRow ? rowStart : nil)
        }
        return nil
    }

    private func fault(_ cause: TraceError.Cause, line: Int?) -> TraceError {
        TraceError(
            path: path, line: line, cause: cause, columns: cause.concernsColumns ? parser.columnsInDoubt : [])
    }

    private func nextLine() throws(TraceError) -> String? {
        do {
            return try lines.next()
        } catch {
            throw TraceError(path: path, line: max(lines.lineNumber, 1), cause: .unreadable(error))
        }
    }
}
