import OrientationCore
import UprightClient
import UprightCommandLine
import UprightLinux
import UprightProtocol
import UprightText

extension Command {
    static let record: Command = Command(
        name: "record", summary: "Save the accelerometer's samples as a trace, until Ctrl-C",
        details: """
            'uprightctl replay' and 'uprightd --simulate-from' play the trace. Raw motion
            can reveal typing, so this needs an administrator. FILE may be - for a pipe.
            """,
        options: [.duration, .force, .hinge, .session], operands: .one("FILE"),
        example: "sudo uprightctl record --duration 30 turn.csv"
    ) { arguments throws(CommandError) in
        var duration = Double.infinity
        if let text = arguments[.duration] {
            guard let seconds = Double(decimal: text.hasSuffix("s") ? text.dropLast() : text[...]),
                seconds > 0
            else {
                throw .usage(UsageError("--duration takes seconds above 0, such as 30, not \(text.quoted)."))
            }
            duration = seconds
        }
        let recorder = Recorder(
            path: arguments.operand, duration: duration, daemon: try DaemonConnection(arguments))
        try recorder.run(mayReplace: arguments.has(.force), ofHinge: arguments.has(.hinge))
        return 0
    }
}

extension CommandError {
    static let needsBaseSensor: CommandError = .failed(
        "this needs an accelerometer in the lid and one in the base. 'uprightctl sensors' lists what there is."
    )
}

extension Option {
    fileprivate static let duration: Option = Option(
        "duration", letter: "d", value: "SECONDS", help: "Stop after this long")
    fileprivate static let hinge: Option = Option("hinge", help: "Record the base and the lid switch too")
    fileprivate static let force: Option = Option("force", letter: "f", help: "Overwrite FILE if it exists")
}

/// Writes each sample as it comes, so that the file is whole however the program ends.
private final class Recorder {
    /// Seconds to wait for the first sample. The daemon gives up on a silent buffer well within this.
    private static let firstSampleTimeout: Double = 12
    /// Seconds without a sample that count as a gap. The daemon sends 25 a second, even from a still sensor.
    private static let gapTimeout: Double = 1

    private let path: String
    private let duration: Double
    private let daemon: DaemonConnection
    private let showsProgress: Bool
    /// Nil for standard output.
    private var file: GrowingFile?
    private var start: Double?
    private var elapsed: Double = 0
    private var count: Int = 0
    /// When the latest sample arrived.
    private var lastArrival: Double = 0
    private var isOver: Bool = false

    init(path: String, duration: Double, daemon: DaemonConnection) {
        self.path = path
        self.duration = duration
        self.daemon = daemon
        showsProgress = StandardStream.error.isTerminal && path != "-"
    }

    func run(mayReplace: Bool, ofHinge: Bool) throws(CommandError) {
        guard mayReplace || path == "-" || !Files.exists(path) else { throw cannotWrite(.exists) }
        _ = try daemon.accelerometer()
        if ofHinge, try daemon.status().baseSensor == nil { throw .needsBaseSensor }
        let client = try daemon.acquire(ClientRequest(claims: [ofHinge ? .hingeSamples : .samples]))
        try daemon.watch { [weak self] _ in self?.isOver = true }
        do {
            if path != "-" { file = try GrowingFile(path: path, mayReplace: mayReplace) }
        } catch {
            throw cannotWrite(error)
        }
        defer { close() }
        client.onHingeSample = { [weak self] in
            self?.add(Sample(time: $0.time, acceleration: $0.lid), hinge: $0)
        }
        client.onSample = { [weak self] in self?.add($0.sample) }
        Output.note("Recording. Turn the device, and press Ctrl-C to stop.")
        try daemon.run(for: Self.firstSampleTimeout) { isOver || count > 0 }
        guard count > 0 else {
            throw .failed(
                "no sample came, so nothing is saved."
                    + (isOver ? "" : " Run 'uprightctl doctor' to see why."))
        }
        try recordToEnd()
    }

    /// Notes each gap, and again if its cause becomes clearer. Throws if the recording ends in one.
    private func recordToEnd() throws(CommandError) {
        let end = Uptime.now + duration
        var gap: (count: Int, cause: String)?
        repeat {
            try daemon.run(for: min(0.25, end - Uptime.now)) { isOver }
            if gap?.count != count { gap = nil }
            guard gap == nil || daemon.client?.state.fault != nil else { continue }
            guard let cause = try causeOfGap(), cause != gap?.cause else { continue }
            gap = (count, cause)
            guard !isOver, Uptime.now < end else { break }
            Output.note(
                "\(showsProgress ? "\r" : "")No samples after \(elapsed.fixed(1)) s: \(cause) Waiting.")
        } while !isOver && Uptime.now < end
        if let gap { throw .failed("the recording ends early, at \(elapsed.fixed(1)) s: \(gap.cause)") }
        guard end.isFinite, Uptime.now < end else { return }
        Output.note(
            "\(showsProgress ? "\r" : "")A signal ends the recording early, at \(elapsed.fixed(1)) of \(duration.compact) s."
        )
    }

    /// Nil while samples come.
    private func causeOfGap() throws(CommandError) -> String? {
        let state = daemon.client?.state ?? DaemonState()
        if let fault = state.fault { return daemon.explain(fault).description }
        guard state.has(.accelerometer) else { return "the accelerometer is gone." }
        // If this process was stopped, the samples are still in its socket.
        if Uptime.now - lastArrival > Self.gapTimeout { try daemon.run(for: 0.1) }
        guard Uptime.now - lastArrival > Self.gapTimeout else { return nil }
        return "the sensor is failing, the daemon has stalled, or another session is in front."
    }

    private func add(_ sample: Sample, hinge: Diagnostics.HingeSample? = nil) {
        let time = sample.time - (start ?? sample.time)
        guard !isOver, time >= elapsed else { return }
        var axes = (0..<3).map { Self.text(sample.acceleration[$0]) }
        if let hinge { axes += (0..<3).map { Self.text(hinge.base[$0]) } + [hinge.isLidClosed ? "1" : "0"] }
        let header = hinge == nil ? "t,x,y,z\n" : "t,x,y,z,base_x,base_y,base_z,lid_closed\n"
        let row = (count == 0 ? header : "") + ([time.fixed(3)] + axes).joined(separator: ",")
        do {
            if file == nil { Output.line(row) } else { try file?.append(row + "\n") }
        } catch {
            isOver = true
            return daemon.fail(cannotWrite(error))
        }
        start = start ?? sample.time
        elapsed = time
        count += 1
        lastArrival = Uptime.now
        if showsProgress { try? StandardStream.error.write("\r\(elapsed.fixed(1)) s, \(count) samples") }
    }

    private func close() {
        file?.removeIfUnused()
        guard count > 0, file != nil else { return }
        let summary =
            "Saved \(count) sample\(count == 1 ? "" : "s") (\(elapsed.fixed(1)) s) to \(path.printable)."
        Output.note((showsProgress ? "\r" : "") + summary)
    }

    private func cannotWrite(_ error: Errno) -> CommandError {
        .failed(
            error == .exists
                ? "\(path.printable) exists. Choose another name, or overwrite it with --force."
                : "cannot write \(path.printable): \(error).")
    }

    /// Seven digits, which is more than any sensor has, at whatever scale.
    private static func text(_ value: Double) -> String {
        Float(value).isFinite ? String(Float(value)) : String(value)
    }
}
