import UprightLinux
import UprightText

/// Holds a sysfs setting at a value for as long as it is kept, and then puts the old value back.
///
/// One attribute can serve several sensors of a chip, so the last override of it does the restoring.
final class AttributeOverride {
    private static let held: Locked<[String: (holders: Int, original: Double?)]> = Locked([:])

    private let path: String
    private let file: AttributeFile

    /// - Parameter isNeeded: Gets the present value, which is left alone if it will do.
    init?(_ path: String, to value: Double, where isNeeded: (Double) -> Bool) {
        guard let file = try? AttributeFile(path: path) else { return nil }
        (self.path, self.file) = (path, file)
        let replaced = (try? file.number()).flatMap { isNeeded($0) && Self.write(value, to: path) ? $0 : nil }
        Self.held.withLock { $0[path] = (($0[path]?.holders ?? 0) + 1, $0[path]?.original ?? replaced) }
    }

    deinit {
        let original = Self.held.withLock { held in
            held[path]?.holders -= 1
            return held[path]?.holders == 0 ? held.removeValue(forKey: path)?.original : nil
        }
        // An unplugged device's file fails, and its path may be another device's by now.
        if let original, (try? file.number()) != nil { _ = Self.write(original, to: path) }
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
