/// How often an accelerometer is read.
enum ReadPace {
    case resting
    case moderate
    /// So often that a read may find the same measurement as the last.
    case fast

    /// The motion estimator asks every 0.4 s in a hand, and more rarely on a desk. A still hinge asks every 0.4 s.
    init(estimator: Demand, samples: Demand) {
        if estimator.interval > .milliseconds(500), samples.interval > .milliseconds(250) {
            self = .resting
        } else {
            self = min(estimator.interval, samples.interval) > .milliseconds(100) ? .moderate : .fast
        }
    }
}
