/// Places the scans of one drain on the daemon's clock, with the newest at the time of the drain.
///
/// Time stamps run on a clock that the device or another program chooses, so only their differences are
/// used. Without plausible ones, the scans are spread evenly over the time since the last drain.
struct ScanTimes {
    let span: ClosedRange<Double>
    private let count: Int
    private let stamps: ClosedRange<Double>?

    init(count: Int, stamps: (oldest: Double?, newest: Double?), in span: ClosedRange<Double>) {
        (self.count, self.span) = (count, span)
        let extent = stamps.oldest.flatMap { oldest in
            stamps.newest.flatMap { oldest < $0 ? oldest...$0 : nil }
        }
        self.stamps = extent.flatMap {
            $0.upperBound - $0.lowerBound <= span.upperBound - span.lowerBound ? $0 : nil
        }
    }

    subscript(index: Int, stamp: Double?) -> Double {
        if let stamps, let stamp, stamps.contains(stamp) {
            return span.upperBound - (stamps.upperBound - stamp)
        }
        return span.upperBound - (span.upperBound - span.lowerBound) * Double(count - 1 - index)
            / Double(count)
    }
}
