import OrientationCore
import UprightLinux

/// The rotation lock of each login session. It is kept in a file, so that it outlives a restart of the daemon.
struct LockStore {
    struct Lock: Equatable {
        let orientation: SensorOrientation
        /// Whether the orientation was asked for, and is not just what was shown.
        let isChosen: Bool
        var user: UInt32?
    }

    private let file: RuntimeFile
    /// By logind's name for the session, or nil for a lock that was set before logind had answered.
    private var locks: [String?: Lock] = [:]

    init(file: RuntimeFile) {
        self.file = file
        // A line is "ORIENTATION chosen|shown USER", and then "=SESSION" if that is known.
        for words in file.read() where words.count >= 3 {
            guard let orientation = SensorOrientation(rawValue: words[0]) else { continue }
            let session = words.dropFirst(3).first.map { String($0.dropFirst()) }
            locks[session] = Lock(
                orientation: orientation, isChosen: words[1] == "chosen", user: UInt32(words[2]))
        }
    }

    var sessions: [String] { locks.keys.compactMap { $0 } }

    subscript(session: String?) -> Lock? {
        get { locks[session] }
        set {
            guard locks[session] != newValue else { return }
            locks[session] = newValue
            file.write(
                locks.map { session, lock in
                    let words = [
                        lock.orientation.rawValue, lock.isChosen ? "chosen" : "shown",
                        lock.user.map(String.init) ?? "-",
                    ]
                    return words + (session.map { ["=" + $0] } ?? [])
                })
        }
    }
}
