/// Learns by how much a light sensor jumps about in a steady room.
///
/// Noise turns round again and again, and a change of light does not. So only the swings between two quick
/// turns count, and only once there have been several.
struct LightNoise: Sendable {
    /// Seconds within which noise turns round. Some sensors measure only once a second.
    private static let longestSwing: Double = 4.5
    /// A swing of more than this share of its middle is a lamp or a shadow.
    private static let largestSwing: Double = 0.7
    /// A shadow that passes gives one swing.
    private static let fewestSwings: Int = 2
    /// Seconds after which a swing is forgotten.
    private static let memory: Double = 60

    private var last: Double?
    /// Whether the samples last rose.
    private var isRising: Bool?
    private var lastTurn: (level: Double, time: Double)?
    private var swings: [(size: Double, time: Double)] = []

    /// The width of the noise as a share of the level, or 0 for a quiet sensor.
    var width: Double {
        swings.count < Self.fewestSwings ? 0 : swings.reduce(0) { max($0, $1.size) }
    }

    /// Whether the samples have gone one way for longer than noise does, or for as long as they have changed.
    func isSteady(at time: Double) -> Bool {
        swings.isEmpty || time - (lastTurn?.time ?? time) > Self.longestSwing
    }

    mutating func add(_ sample: Double, at time: Double) {
        swings.removeAll { time - $0.time > Self.memory }
        defer { last = sample }
        guard let last, sample != last, isRising != (sample > last) else { return }
        isRising = sample > last
        if let turn = lastTurn, time - turn.time <= Self.longestSwing {
            let size = 2 * abs(last - turn.level) / (last + turn.level)
            if size <= Self.largestSwing { swings.append((size, time)) }
        }
        lastTurn = (last, time)
    }
}
