/// Finds out, in constant memory, whether times were rounded or are in another unit than seconds.
struct TimeCheck {
    /// Fewer rows may well be typed by hand, with steps of seconds.
    private static let leastRows: Int = 20
    /// Seconds. Rounding to less than this moves no turn by much.
    private static let coarseStep: Double = 0.15

    private let hasUnit: Bool
    private var span: ClosedRange<Double>?
    private var rows: Int = 0
    /// How many rows have repeated the latest time.
    private var repeats: Int = 0
    /// Repeats of earlier times that a coarse step followed.
    private var roundedRows: Int = 0
    private var steps: Int = 0
    private var stepsOfASecond: Int = 0

    init(hasUnit: Bool) {
        self.hasUnit = hasUnit
    }

    var warning: TraceWarning? {
        guard let span, rows > 2 else { return nil }
        let isLong = rows >= Self.leastRows
        if isLong, (roundedRows + repeats) * 4 > rows { return .roundedTimes }
        let length = span.upperBound - span.lowerBound
        let interval = length / Double(rows - 1)
        // Steps of 1 are a slow sensor, unless there are enough for a second of milliseconds.
        let isSlow = stepsOfASecond * 2 > steps && (interval > (isLong ? 1.5 : 15) || rows > 1000)
        // Faster than 2 kHz, or than 250 Hz and over within a second: minutes, or a spreadsheet's days.
        let isFast = isLong && interval < (length < 1 ? 4e-3 : 5e-4)
        return !hasUnit && (isSlow || isFast) ? .unlikelyInterval(interval) : nil
    }

    /// Times must not go back.
    mutating func add(_ time: Double) {
        if let span, time > span.upperBound {
            let step = time - span.upperBound
            if step > Self.coarseStep { roundedRows += repeats }
            if step >= 1 { stepsOfASecond += 1 }
            steps += 1
            repeats = 0
        } else if span != nil {
            repeats += 1
        }
        span = (span?.lowerBound ?? time)...time
        rows += 1
    }
}
