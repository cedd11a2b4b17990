/// A unit of a trace's time. The raw value is how many of them make a second.
enum TimeUnit: Double, Sendable {
    case seconds = 1
    case milliseconds = 1e3
    case microseconds = 1e6
    case nanoseconds = 1e9

    /// - Parameter name: A symbol or a word, in lower case.
    init?(name: String) {
        switch name {
        case "s", "sec", "secs", "seconds": self = .seconds
        case "ms", "msec", "millis", "milliseconds": self = .milliseconds
        case "us", "\u{B5}s", "\u{3BC}s", "usec", "micros", "microseconds": self = .microseconds
        case "ns", "nsec", "nanos", "nanoseconds": self = .nanoseconds
        default: return nil
        }
    }
}
