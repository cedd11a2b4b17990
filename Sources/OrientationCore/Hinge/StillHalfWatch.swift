import Glibc

/// Watches one half of a convertible for staying bit for bit the same while the other moves.
///
/// A hub, or a chip without noise, gives the same value at rest as when it has frozen. But nobody moves one half
/// through a wide angle without shaking the other.
struct StillHalfWatch: Sendable {
    enum Verdict: Comparable {
        case sound
        /// It may not start tablet mode.
        case unproven
        /// It ends tablet mode.
        case stuck
    }

    /// Degrees of the other half's movement: less than from flat to tablet mode, and more than adjusting a screen.
    private static let turns: (unproven: Double, stuck: Double) = (20, 45)
    /// The different readings that make a movement. A single jump says nothing of what happened on the way.
    private static let movementSteps: Int = 4
    /// Seconds without a change that end a movement.
    private static let movementPause: Double = 1

    private(set) var doubt: StillHalf?
    private var still: Vector?
    private var hasRepeated: Bool = false
    /// The other half's reading when its movement began.
    private var start: Vector?
    /// The other half's last two readings.
    private var recent: (last: Vector, beforeLast: Vector) = (.zero, .zero)
    private var steps: Int = 0
    private var lastStepTime: Double = -.infinity
    private var wideTurnTime: Double?

    init(doubt: StillHalf?) {
        self.doubt = doubt
    }

    var verdict: Verdict { doubt.map { $0.isStuck ? .stuck : .unproven } ?? .sound }

    /// Keeps the half from starting tablet mode until its reading changes.
    mutating func askForProof() {
        doubt = doubt ?? still.map { StillHalf(reading: $0, isStuck: false) }
    }

    mutating func add(_ watched: Vector, other: Vector, at time: Double) {
        guard watched == still else {
            self = StillHalfWatch(doubt: doubt?.reading == watched ? doubt : nil)
            still = watched
            start = other
            recent = (other, other)
            return
        }
        // The halves are read one after the other, so the first pair may hold the end of a stroke in one alone.
        if !hasRepeated, Self.turn(from: recent.last, to: other) > Self.turns.stuck {
            recent = (other, other)
        }
        hasRepeated = true
        if other != recent.last {
            if time - lastStepTime > Self.movementPause {
                start = recent.last
                steps = 0
            }
            if steps == 0 || other != recent.beforeLast { steps += 1 }
            recent = (other, recent.last)
            lastStepTime = time
        }
        if steps >= Self.movementSteps, let start {
            let turn = Self.turn(from: start, to: other)
            if turn > Self.turns.unproven { askForProof() }
            if turn > Self.turns.stuck { wideTurnTime = wideTurnTime ?? time }
        }
        // A slow chip has its period in which to catch up.
        if let wideTurnTime, time - wideTurnTime >= Tuning.longestPeriod {
            doubt = StillHalf(reading: watched, isStuck: true)
        }
    }

    private static func turn(from start: Vector, to end: Vector) -> Double {
        atan2(start.cross(end).length, start.dot(end)) * 180 / .pi
    }
}
