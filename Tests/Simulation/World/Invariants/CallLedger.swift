import OrientationCore
import UprightEngine
import UprightModel

/// The calls that have been sent and not yet answered.
struct CallLedger {
    struct Entry {
        let call: MethodCall
        /// The session that was in front when it was sent.
        let session: String?
        let time: Instant
    }

    /// Oldest first.
    private(set) var open: [Entry] = []
    private var lastID: Int = 0

    mutating func send(_ request: Request, from sender: String, in session: String?, at now: Instant)
        -> MethodCall
    {
        lastID += 1
        let call = MethodCall(id: lastID, sender: sender, request: request)
        open.append(Entry(call: call, session: session, time: now))
        return call
    }

    /// Takes the call that a reply is for, and checks that it has overtaken none of its kind.
    mutating func close(_ id: Int, at now: Instant) throws(Violation) -> Entry {
        guard let index = open.firstIndex(where: { $0.call.id == id }) else {
            throw Violation(.replies, "call \(id) was answered twice", at: now)
        }
        let entry = open.remove(at: index)
        if let earlier = open[..<index].first(where: { $0.call.isOrdered(with: entry.call) }) {
            throw Violation(.replies, "\(entry.call.request) overtook \(earlier.call.request)", at: now)
        }
        return entry
    }
}

extension MethodCall {
    var lockChange: LockChange? {
        if case .control(.lock(let change)) = request { change } else { nil }
    }

    var restriction: OrientationList? {
        if case .control(.restrict(let list, _)) = request { list } else { nil }
    }

    /// What it claims or releases.
    var subject: Subject? {
        switch request {
        case .claim(let subject), .release(let subject): subject
        default: nil
        }
    }

    fileprivate func isOrdered(with other: MethodCall) -> Bool {
        guard sender == other.sender else { return false }
        switch (request, other.request) {
        case (.query, .query), (.control, .control): return true
        default: return subject != nil && subject == other.subject
        }
    }
}
