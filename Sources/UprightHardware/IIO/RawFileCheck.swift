import OrientationCore
import UprightModel

/// Compares a buffer's last value with the raw files, in as few reads as it can: each wakes a hub.
struct RawFileCheck {
    /// The count of raw reads so far.
    private(set) var reads: Int = 0
    /// What the raw files said when they were last believed.
    var baseline: Vector?

    private let files: RawFileSource
    private let kind: SensorKind
    private var hasTried: Bool = false

    init(files: RawFileSource, kind: SensorKind) {
        self.files = files
        self.kind = kind
    }

    /// What the raw files say, if they have moved and `held` has not moved with them.
    mutating func unreportedValue(beside held: Vector?) throws(ReadFailure) -> Vector? {
        guard let held, hasTried else {
            hasTried = true
            baseline = try value()
            return held == nil ? baseline : nil
        }
        let channel = probeChannel(of: held)
        var seen = held
        seen[channel] = try read(channel)
        guard differs(seen, from: held) else {
            baseline?[channel] = seen[channel]
            return nil
        }
        // Raw files that are frozen disagree with a healthy buffer too.
        guard let value = try value(), differs(value, from: held) else { return nil }
        return baseline.map { differs(value, from: $0) } ?? true ? value : nil
    }

    /// Nil for what a sleeping chip gives.
    mutating func value() throws(ReadFailure) -> Vector? {
        let value = try Vector(count: kind == .accelerometer ? 3 : 1) { channel throws(ReadFailure) in
            try read(channel)
        }
        return kind.admits(value) ? value : nil
    }

    private mutating func read(_ channel: Int) throws(ReadFailure) -> Double {
        let value = try files.value(ofChannel: channel)
        reads += 1
        return value
    }

    /// The channel most likely to change. A turn takes gravity off x or y, and lifting takes it off z.
    private func probeChannel(of value: Vector) -> Int {
        let inPlane = abs(value.x) >= abs(value.y) ? 0 : 1
        return abs(value[inPlane]) >= 0.25 * value.length ? inPlane : 2
    }

    /// Whether two values are further apart than noise, or a hub's hysteresis, could make them.
    func differs(_ one: Vector, from other: Vector) -> Bool {
        (one - other).length > 0.05 * other.length + (kind == .accelerometer ? 0 : 1)
    }
}

extension SensorKind {
    /// False for the zeros of a sleeping accelerometer.
    func admits(_ value: Vector) -> Bool { self != .accelerometer || value != .zero }
}
