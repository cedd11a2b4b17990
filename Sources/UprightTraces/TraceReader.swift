import OrientationCore
import UprightLinux

/// Reads a `t,x,y,z` trace sample by sample, in constant memory. `docs/traces.md` has the format.
package final class TraceReader {
    /// The most bytes in a trace: about a week at 50 Hz.
    package static let sizeLimit: Int64 = 1 << 30

    private let path: String
    private var lines: LineReader
    private var parser: TraceParser = TraceParser()
    /// The line on which the current row began.
    private var rowStart: Int = 0

    package init(path: String) throws(TraceError) {
        self.path = path
        do {
            lines = try LineReader(path: path, fileLimit: Self.sizeLimit, lineLimit: TraceParser.rowLimit)
        } catch {
            throw TraceError(path: path, line: nil, cause: .unreadable(error))
        }
    }

    /// The next sample, or nil after the last. Times never go back. A trace without samples is an error.
    package func next() throws(TraceError) -> Sample? {
        while let line = try nextLine() {
            if !parser.isInsideRow { rowStart = lines.lineNumber }
            do {
                if let sample = try parser.sample(from: line) { return sample }
            } catch {
                throw TraceError(path: path, line: rowStart, cause: error)
            }
        }
        do {
            try parser.finish()
        } catch {
            throw TraceError(path: path, line: parser.isInsideRow ? rowStart : nil, cause: error)
        }
        return nil
    }

    private func nextLine() throws(TraceError) -> String? {
        do {
            return try lines.next()
        } catch {
            throw TraceError(path: path, line: max(lines.lineNumber, 1), cause: .unreadable(error))
        }
    }
}
