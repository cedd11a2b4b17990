/// What a reader keeps about its sensor from claim to claim.
struct SensorRecord: Sendable {
    /// A fault that keeps coming back is logged again after this long.
    private static let warningInterval: Duration = .seconds(3600)
    /// Different faults that are logged in that time. A sensor that gives noise has no end of them.
    private static let warningLimit: Int = 4

    /// How the log names the sensor.
    var title: String = ""
    var health: Health = Health()
    var activity: Activity = Activity()
    /// See `Estimator.learnedScale`.
    var learnedScale: Double?
    /// Whether its buffer has sent a run of scans.
    var hasStreamed: Bool = false
    /// The lines that have yet to be handed to the shell.
    var log: [LogEntry] = []

    private var warnings: Set<String> = []
    private var firstWarningTime: Instant = .distantPast

    /// Logs each fault once in a while, however often it happens.
    mutating func warn(_ message: String, at now: Instant) {
        if now - firstWarningTime > Self.warningInterval {
            warnings = []
            firstWarningTime = now
        }
        let isNew = warnings.count < Self.warningLimit && warnings.insert(message).inserted
        log.append(isNew ? .warning("\(title): \(message)") : .debug("\(title): \(message)"))
    }
}
