import OrientationCore

/// What a reader asks its shell to do. Each action is answered with one `ReaderInput`.
package enum ReaderAction: Equatable, Sendable {
    /// Opens the sensor in this way at its usual rate, and closes any other way. Answered with `opened` or `failure`.
    case open(SensorReport.Method)
    /// Has the chip measure at least so many times a second, as far as it can. Answered with `rateSet` or `failure`.
    ///
    /// A chip that measures more often is left alone, unless `slows`.
    case setRate(Double, slows: Bool)
    /// Closes the sensor, and puts back every setting that opening changed. Answered with `closed`.
    case close
    /// Empties its queue. Answered with `scans`, `overflow` or `failure`.
    case drain
    /// Reads its present value: every channel, or one. Answered with `value` or `failure`.
    ///
    /// Three axes are read in the order z, y, x. Some drivers sleep for each, and a turn changes z the least.
    case poll(channel: Int? = nil)
    /// Waits for a time, and perhaps for the device to have news. Answered with `due`, or with `order`.
    case wait(until: Instant, orForDevice: Bool = false)
}

/// What a shell tells its reader.
package enum ReaderInput: Sendable {
    /// The order has changed. Nil ends the reading.
    case order(ReadOrder?)
    case due
    case opened(Access)
    case rateSet
    case closed
    /// Oldest first, and perhaps none.
    case scans([Scan])
    /// The queue was full, so its scans are all old.
    case overflow
    case value(Vector)
    case failure(ReadFailure)
}

/// How an open sensor gives its values.
package enum Access: Equatable, Sendable {
    case polled
    /// It is polled, and can be waited for while its value stays the same.
    case notifying
    /// It queues scans, and may have raw files that can be polled too.
    case queued(hasRawFiles: Bool)
}

/// One entry of a sensor's queue.
package struct Scan: Equatable, Sendable {
    package let value: Vector
    /// Its time stamp, on a clock that the device or another program chooses.
    package let stamp: Duration?

    package init(_ value: Vector, stamp: Duration? = nil) {
        self.value = value
        self.stamp = stamp
    }
}

/// A reader's answer to one input.
package struct ReaderStep: Sendable {
    package var reports: [ReaderReport] = []
    package var log: [LogEntry] = []
    package var action: ReaderAction = .wait(until: .never)
}
