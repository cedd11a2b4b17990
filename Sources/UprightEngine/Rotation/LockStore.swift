import OrientationCore

/// The rotation lock of each login session.
struct LockStore: Sendable {
    struct Lock: Equatable {
        let orientation: SensorOrientation
        /// Whether the orientation was asked for, and is not just what was shown.
        let isChosen: Bool
        let user: UserID?
        let program: String?
    }

    /// By logind's name for the session, or nil for a lock that was set before logind had named one.
    private var locks: [String?: Lock] = [:]
    /// Whether the lock was set or ended before logind had named a session.
    private var hasEarlyChange: Bool = false
    private var isSaved: Bool = true

    /// A line is "ORIENTATION chosen|shown USER", and then "=SESSION" and "@PROGRAM" if those are known.
    init(lines: [[String]]) {
        for words in lines where words.count >= 3 {
            guard let orientation = SensorOrientation(rawValue: words[0]) else { continue }
            func word(marked mark: Unicode.Scalar) -> String? {
                words.dropFirst(3).first { $0.unicodeScalars.first == mark }.map {
                    String($0.unicodeScalars.dropFirst())
                }
            }
            locks[word(marked: "=")] = Lock(
                orientation: orientation, isChosen: words[1] == "chosen", user: UserID(words[2]),
                program: word(marked: "@"))
        }
        hasEarlyChange = locks[nil] != nil
    }

    var sessions: [String] { locks.keys.compactMap { $0 }.sorted() }

    subscript(session: String?) -> Lock? {
        get { locks.isEmpty ? nil : locks[session] }
        set {
            if session == nil { hasEarlyChange = true }
            guard locks[session] != newValue else { return }
            locks[session] = newValue
            isSaved = false
        }
    }

    /// Gives the first session that logind names what was asked for before.
    mutating func adoptEarlyChange(for session: String) {
        guard hasEarlyChange else { return }
        self[session] = self[nil]
        self[nil] = nil
        hasEarlyChange = false
    }

    mutating func takeUnsavedLines() -> [[String]]? {
        guard !exchange(&isSaved, with: true) else { return nil }
        return locks.sorted { $0.key ?? "" < $1.key ?? "" }.map { session, lock in
            let words = [
                lock.orientation.rawValue, lock.isChosen ? "chosen" : "shown",
                lock.user.map(String.init) ?? "-",
                session.map { "=" + $0 }, lock.program.map { "@" + $0 },
            ]
            return words.compactMap(\.self)
        }
    }
}
