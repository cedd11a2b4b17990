import Synchronization
import UprightText

/// The log on standard error, for any thread. Each message is one printable line.
package enum Log {
    /// The priorities of syslog.
    private enum Level: Int {
        case error = 3
        case warning = 4
        case info = 6
        case debug = 7
    }

    private static let isVerbose: Atomic<Bool> = Atomic(false)
    private static let usesPriorities: Bool = StandardStream.error.isJournal
    private static let throttle: Locked<LogThrottle> = Locked(LogThrottle())

    package static func enableDebugging() {
        isVerbose.store(true, ordering: .relaxed)
    }

    /// Why the program is about to exit.
    package static func error(_ message: String) {
        write(.error, message)
    }

    package static func warning(_ message: String) {
        writeThrottled(.warning, message)
    }

    package static func info(_ message: String) {
        writeThrottled(.info, message)
    }

    package static func debug(_ message: @autoclosure () -> String) {
        if isVerbose.load(ordering: .relaxed) { write(.debug, message()) }
    }

    private static func writeThrottled(_ level: Level, _ message: String) {
        switch throttle.withLock({ $0.admit(at: Uptime.now) }) {
        case .write: write(level, message)
        case .logSuppression: write(.warning, "Too many messages: dropping some. --verbose shows them all.")
        case .drop: debug(message)
        }
    }

    private static func write(_ level: Level, _ message: String) {
        let word = level == .error ? "error: " : level == .warning ? "warning: " : ""
        // A log that nobody reads loses lines, and stops nothing. A pipe with room takes 4096 bytes at once.
        guard StandardStream.error.hasRoom else { return }
        let text = String(decoding: message.printable.utf8.prefix(4000), as: UTF8.self)
        StandardStream.error.print((usesPriorities ? "<\(level.rawValue)>" : word) + text)
    }
}

/// Keeps a flapping device or a rude client from filling the journal.
struct LogThrottle {
    enum Action { case write, logSuppression, drop }

    /// Enough for start-up with every sensor and a faulty configuration.
    static let burst: Int = 40
    static let window: Double = 60

    private var windowStart: Double = -.infinity
    private var count: Int = 0

    mutating func admit(at time: Double) -> Action {
        if time - windowStart >= Self.window {
            windowStart = time
            count = 0
        }
        count += 1
        return count <= Self.burst ? .write : count == Self.burst + 1 ? .logSuppression : .drop
    }
}
