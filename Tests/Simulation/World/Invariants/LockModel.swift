import OrientationCore
import UprightEngine
import UprightModel

/// What each session's lock must be, worked out from the calls that succeeded, in the order in which they were sent.
struct LockModel {
    struct Lock {
        /// Nil if it holds whatever was shown.
        var orientation: SensorOrientation?
    }

    /// When a lock or a restriction last changed.
    var changeTime: Instant = .distantPast

    private var locks: [String?: Lock] = [:]
    /// The calls that have succeeded while an earlier one is still open.
    private var unsettled: [(entry: CallLedger.Entry, isRestricted: Bool)] = []

    subscript(session: String?) -> Lock? { locks[session] }

    mutating func noteSuccess(of entry: CallLedger.Entry, isRestricted: Bool, at now: Instant) {
        unsettled.append((entry, isRestricted))
        changeTime = now
    }

    mutating func noteRestart(at now: Instant) {
        settle()
        changeTime = now
    }

    /// Call it when no lock call is open.
    mutating func settle() {
        for (entry, isRestricted) in unsettled.sorted(by: { $0.entry.call.id < $1.entry.call.id }) {
            let old = locks[entry.session]
            locks[entry.session] =
                switch entry.call.lockChange {
                case .lock(let list?): Lock(orientation: list.edges(on: .landscape).first)
                case .lock(nil): old ?? Lock()
                case .toggle: old == nil ? Lock() : nil
                case .rotate(let direction):
                    Lock(orientation: isRestricted ? nil : old?.orientation?.turned(direction))
                case .unlock, nil: nil
                }
        }
        unsettled = []
    }
}

extension SensorOrientation {
    /// The edge that the picture's top moves to.
    fileprivate func turned(_ direction: RotationDirection) -> SensorOrientation {
        let clockwise: [SensorOrientation] = [.normal, .rightUp, .bottomUp, .leftUp]
        return clockwise[((clockwise.firstIndex(of: self) ?? 0) + (direction == .clockwise ? 1 : 3)) % 4]
    }
}
