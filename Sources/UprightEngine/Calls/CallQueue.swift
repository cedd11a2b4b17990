import UprightDBus
import UprightModel

/// A call that has yet to be answered.
struct PendingCall: Sendable {
    enum Stage {
        /// It waits for polkit.
        case asking
        /// It waits to learn who the caller is.
        case allowed
        /// It waits for its turn, and perhaps for a first reading.
        case admitted(at: Instant)
        /// Only its reply waits for its turn.
        case decided(Result<[Value], BusError>)
    }

    /// The calls of one client in one lane are answered in the order in which they came.
    ///
    /// There are several, so that a call which waits for polkit or a sensor holds up nothing that is unrelated.
    enum Lane: Hashable {
        case queries
        case claims(Subject)
        case controls
    }

    let call: MethodCall
    /// The session that was in front when it came.
    let session: Session
    let arrival: Instant
    var stage: Stage

    var lane: Lane {
        switch call.request {
        case .query, .declareViewer: .queries
        case .claim(let subject), .release(let subject): .claims(subject)
        case .control: .controls
        }
    }

    var lockChange: LockChange? {
        if case .control(.lock(let change)) = call.request { change } else { nil }
    }
}

/// Every call that waits, for whatever reason, in the order of arrival.
struct CallQueue: Sendable {
    /// The calls of one client that may wait in one lane.
    static let laneLimit: Int = 256

    struct Key: Hashable {
        let client: String
        let lane: PendingCall.Lane

        init(_ pending: PendingCall) {
            client = pending.call.sender
            lane = pending.lane
        }
    }

    var pending: [PendingCall] = []
    /// When the first of them will have waited for long enough.
    var nextDeadline: Instant = .never
    /// Whether a lock waits to learn how the device is held.
    var needsPose: Bool = false
    private var counts: [Key: Int] = [:]

    /// How many calls wait ahead of this one in its lane.
    func count(aheadOf call: PendingCall) -> Int { counts.isEmpty ? 0 : counts[Key(call)] ?? 0 }

    mutating func append(_ call: PendingCall) {
        pending.append(call)
        counts[Key(call), default: 0] += 1
    }

    /// Notes that a call has been taken out of `pending`.
    mutating func noteAnswered(_ call: PendingCall) {
        let key = Key(call)
        counts[key] = counts[key].flatMap { $0 > 1 ? $0 - 1 : nil }
    }
}
