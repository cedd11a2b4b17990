/// Places the scans of one drain on the daemon's clock, with the newest at the time of the drain.
///
/// Time stamps run on a clock that the device or another program chooses, so only their differences are
/// used. Without plausible ones, the scans are spread evenly over the time since the last drain.
struct ScanTimes {
    private let scans: [Scan]
    private let span: ClosedRange<Instant>
    private var stamps: ClosedRange<Duration>?

    init(of scans: [Scan], in span: ClosedRange<Instant>) {
        self.scans = scans
        self.span = span
        guard let oldest = scans.first?.stamp, let newest = scans.last?.stamp, oldest < newest,
            newest - oldest <= span.upperBound - span.lowerBound
        else { return }
        stamps = oldest...newest
    }

    subscript(index: Int) -> Instant {
        if let stamps, let stamp = scans[index].stamp, stamps.contains(stamp) {
            return span.upperBound - (stamps.upperBound - stamp)
        }
        return span.upperBound - (span.upperBound - span.lowerBound) / scans.count * (scans.count - 1 - index)
    }
}
