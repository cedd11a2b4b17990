import UprightText

/// What the user has said about a trace. It overrules the trace's own header.
package struct TraceFormat: Equatable, Sendable {
    package var columns: ColumnChoice?
    package var axes: AxisConvention?

    package init(columns: ColumnChoice? = nil, axes: AxisConvention? = nil) {
        self.columns = columns
        self.axes = axes
    }
}

/// The columns that hold the time and the three axes.
package struct ColumnChoice: Equatable, Sendable {
    /// Positions count from 0.
    let positions: [TraceColumn: Int]
    let timeUnit: TimeUnit?

    /// The columns of a trace without a header.
    static let firstFour: ColumnChoice = ColumnChoice(positions: [.t: 0, .x: 1, .y: 2, .z: 3], timeUnit: nil)
}

extension ColumnChoice {
    /// Reads "T[:UNIT],X,Y,Z", where the columns count from 1. Returns nil unless they are four different ones.
    package init?(parsing text: String) {
        let parts = text.split(separator: ",", omittingEmptySubsequences: false)
        guard parts.count == TraceColumn.required.count else { return nil }
        let time = parts[0].split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        timeUnit = time.count == 2 ? TimeUnit(name: time[1].trimmed.lowercased()) : nil
        guard time.count == 1 || timeUnit != nil else { return nil }

        let numbers = ([time[0]] + parts.dropFirst()).compactMap { Int($0.trimmed) }.filter { $0 >= 1 }
        guard Set(numbers).count == parts.count else { return nil }
        positions = Dictionary(uniqueKeysWithValues: zip(TraceColumn.required, numbers.map { $0 - 1 }))
    }
}
