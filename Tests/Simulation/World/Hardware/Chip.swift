import OrientationCore
import UprightModel

/// A virtual sensor with its kernel driver.
final class Chip {
    /// The scans that its buffer holds. It drops the newest.
    private static let capacity: Int = 128
    /// m/s² of noise, and of the change that a hub reports.
    private static let noise: Double = 0.05
    private static let hysteresis: Double = 0.1

    let part: Part
    let build: Build
    private(set) var fault: Fault?
    /// As discovery describes it.
    private(set) var sensor: Sensor
    private(set) var isPlugged: Bool = true
    /// When its fault, or its presence, last changed.
    private(set) var changeTime: Instant = .distantPast
    /// Whether its buffer has been at fault, so that the daemon may have given it up for good.
    private(set) var hasBufferFailed: Bool = false
    /// The way in which it is open.
    private(set) var method: SensorReport.Method?
    private(set) var openingTime: Instant = .distantPast
    /// The rate in hertz that it has been asked for, while it is open.
    private(set) var rate: Double?

    private var valueAtFault: Vector = .zero
    private var queue: [Scan] = []
    private var nextScanTime: Instant = .never
    private var lastReport: Vector?

    init(_ part: Part, _ build: Build) {
        self.part = part
        self.build = build
        sensor = Sensor(
            part.kind, name: "\(part)", sysPath: "/sys/devices/\(part)", methods: build.methods, because: "")
        sensor.location = part == .base ? "base" : part == .lid ? "display" : nil
        sensor.threshold = part == .proximity ? 100 : nil
        if build == .hub { sensor.quirks = .hidHub }
        if build == .dsp { sensor.quirks = Quirks(driver: "ssc", name: "", kind: part.kind) }
    }

    var key: SensorKey { sensor.key }

    // MARK: What happens to it

    func set(_ new: Fault?, in scene: Scene, at now: Instant) {
        guard new != fault else { return }
        valueAtFault = measure(scene, at: now)
        fault = new
        changeTime = now
        hasBufferFailed = hasBufferFailed || new?.isInBuffer == true
    }

    func setPlugged(_ isPlugged: Bool, at now: Instant) {
        guard isPlugged != self.isPlugged else { return }
        self.isPlugged = isPlugged
        changeTime = now
        sensor.device.generation += isPlugged ? 1 : 0
        hasBufferFailed = fault?.isInBuffer == true
        close()
    }

    /// Fills the buffer with the scans that are due. Call it before the scene or the fault changes.
    func advance(to now: Instant, in scene: Scene) {
        while nextScanTime <= now {
            guard queue.count < Self.capacity, !isQuiet(in: scene) else { return skip(to: now) }
            if let value = scan(of: scene, at: nextScanTime) {
                queue.append(Scan(value, stamp: nextScanTime.sinceBoot))
            }
            nextScanTime = nextScanTime + build.period
        }
    }

    /// Lets time pass without a scan, as in a sleep.
    func skip(to now: Instant) {
        if nextScanTime != .never { nextScanTime = max(nextScanTime, now + build.period) }
    }

    /// When its descriptor may next be readable.
    func nextNews(in scene: Scene) -> Instant {
        hasNews ? .distantPast : isQuiet(in: scene) ? .never : nextScanTime
    }

    var hasNews: Bool { !queue.isEmpty }

    // MARK: The driver

    private var isBusy: Bool { build.refusesRawReads && method == .buffer }

    /// The time for which the driver sleeps before it answers.
    func delay(of action: ReaderAction) -> Duration {
        guard case .poll = action, !isBusy, let rate else { return .zero }
        return build.readTime(at: rate)
    }

    /// Answers a reader's action. Nil while the driver hangs.
    func perform(_ action: ReaderAction, in scene: Scene, at now: Instant) -> ReaderInput? {
        guard action != .close else {
            close()
            return .closed
        }
        guard isPlugged else { return .failure(ReadFailure("it has gone", cause: .unplugged)) }
        guard fault != .errors else { return .failure(ReadFailure("input/output error")) }
        advance(to: now, in: scene)
        switch action {
        case .open(let new):
            close()
            method = new
            openingTime = now
            rate = sensor.neededRate
            guard new == .buffer else { return .opened(.polled) }
            nextScanTime = now + build.period
            return .opened(.queued(hasRawFiles: build != .dsp))
        case .setRate(let hertz, _):
            rate = hertz
            return .rateSet
        case .drain:
            let scans = exchange(&queue, with: [])
            return scans.count >= Self.capacity ? .overflow : .scans(scans)
        case .poll(let channel):
            if isBusy { return .failure(ReadFailure("busy", cause: .busy)) }
            guard fault != .hanging else { return nil }
            guard fault != .mute else { return .failure(ReadFailure("input/output error")) }
            let value = fault == .staleFiles ? valueAtFault : measure(scene, at: now)
            if method == .buffer, fault != .silentBuffer, fault != .nonsenseBuffer {
                queue += repeatElement(Scan(value), count: channel == nil ? part.kind.channelCount : 1)
            }
            return .value(channel.map { Vector(scalar: value[$0]) } ?? value)
        case .close, .wait:
            return nil
        }
    }

    func close() {
        method = nil
        rate = nil
        queue = []
        nextScanTime = .never
        lastReport = nil
    }

    // MARK: Measuring

    /// Whether its buffer has nothing to send until something changes.
    private func isQuiet(in scene: Scene) -> Bool {
        if fault == .silentBuffer || fault == .errors || fault == .mute { return true }
        guard build == .hub, fault != .garbage, fault != .nonsenseBuffer else { return false }
        return nextScanTime > max(scene.steadySince(for: part), changeTime) + build.period * 2
    }

    private func scan(of scene: Scene, at time: Instant) -> Vector? {
        let value = fault == .nonsenseBuffer ? nonsense(at: time) : measure(scene, at: time)
        guard build == .hub else { return value }
        if let lastReport, (value - lastReport).length < Self.hysteresis { return nil }
        lastReport = value
        return value
    }

    private func measure(_ scene: Scene, at now: Instant) -> Vector {
        let time = Instant(sinceBoot: build.period * Int(now.sinceBoot / build.period))
        var value = scene.value(of: part, at: part.kind == .accelerometer ? time : now)
        if part.kind == .accelerometer {
            value = digits(of: build.hasNoise ? value + .scatter(of: part, at: time) * Self.noise : value)
        }
        switch fault {
        case .frozen: return valueAtFault
        case .frozenAxis(let axis): value[axis] = valueAtFault[axis]
        case .zeros: return .zero
        case .garbage: return nonsense(at: time)
        default: break
        }
        return value
    }

    private func nonsense(at time: Instant) -> Vector {
        digits(of: .scatter(of: part, at: time, salt: 2) * 19.6)
    }

    private func digits(of value: Vector) -> Vector {
        Vector(count: 3) { (value[$0] / build.digit).rounded() * build.digit }
    }
}
