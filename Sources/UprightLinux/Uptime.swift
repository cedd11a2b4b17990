import Glibc

/// Seconds since boot.
package enum Uptime {
    /// Runs on through a suspend, so that a sleep shows as a gap between samples.
    package static var now: Double { read(CLOCK_BOOTTIME) }

    /// Stands still during a suspend, so that a sleep does not look like a timeout.
    package static var awake: Double { read(CLOCK_MONOTONIC) }

    private static func read(_ clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }

    /// A wait as `poll` takes it: whole milliseconds, rounded up so as never to wake early.
    static func pollTimeout(_ seconds: Double) -> Int32 {
        seconds > 0 ? Int32(exactly: (seconds * 1000).rounded(.up)) ?? -1 : 0
    }
}
