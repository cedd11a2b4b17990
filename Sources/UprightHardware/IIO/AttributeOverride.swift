import UprightLinux
import UprightModel
import UprightText

/// Holds a sysfs setting at a value until it is ended, and then puts the old value back.
///
/// One attribute can serve several sensors of a chip, so the last override of it does the restoring. Each
/// change is noted in a file, so that the next daemon can undo it after a crash.
struct AttributeOverride {
    private struct Change {
        let original: Double
        /// What the driver made of our value. Any other is another program's, and is left alone.
        let result: Double
    }

    private static let journal: RuntimeFile = RuntimeFile("attributes")
    private static let holders: Locked<[String: Int]> = Locked([:])
    private static let changes: Locked<[String: Change]> = Locked(
        journal.read().reduce(into: [:]) { changes, words in
            let numbers = words.dropFirst().compactMap { Double(decimal: $0) }
            if numbers.count == 2 { changes[words[0]] = Change(original: numbers[0], result: numbers[1]) }
        })

    private let path: String
    private let file: AttributeFile

    /// - Parameter isNeeded: Gets the present value, which is left alone if it will do.
    init?(_ path: String, to value: Double, where isNeeded: (Double) -> Bool) {
        guard let file = try? AttributeFile(path: path) else { return nil }
        self.path = path
        self.file = file
        Self.holders.withLock { $0[path, default: 0] += 1 }
        guard let present = try? file.number(), isNeeded(present), Self.write(value, to: path) else { return }
        let earlier = Self.changes.withLock { $0[path] }.flatMap { $0.result == present ? $0.original : nil }
        Self.note(Change(original: earlier ?? present, result: (try? file.number()) ?? value), at: path)
    }

    func end() {
        let isLast = Self.holders.withLock { holders in
            holders[path] = holders[path].flatMap { $0 > 1 ? $0 - 1 : nil }
            return holders[path] == nil
        }
        // An unplugged device's open file fails, while its path may be another device's by now.
        if isLast { Self.restore(path, from: try? file.number()) }
    }

    /// Undoes what a killed daemon changed on a device.
    static func restoreAbandoned(under sysPath: String) {
        for path in changes.withLock({ Array($0.keys) }) where path.hasPrefix(sysPath + "/") {
            restore(path, from: try? AttributeFile(path: path).number())
        }
    }

    private static func restore(_ path: String, from present: Double?) {
        guard let change = changes.withLock({ $0[path] }) else { return }
        if present == change.result { _ = write(change.original, to: path) }
        note(nil, at: path)
    }

    private static func note(_ change: Change?, at path: String) {
        changes.withLock { changes in
            changes[path] = change
            journal.write(changes.map { [$0.key, $0.value.original.compact, $0.value.result.compact] })
        }
    }

    private static func write(_ value: Double, to path: String) -> Bool {
        do {
            try Files.setAttribute(path, to: value.compact)
            return true
        } catch {
            Log.debug("Cannot set \(path) to \(value.compact): \(error).")
            return false
        }
    }
}
