import UprightLinux
import UprightText

/// Keeps a chip's sampling frequency high enough for as long as it is held, then puts the old one back.
///
/// One attribute can serve several sensors of a chip, so the last of their leases does the restoring.
final class FrequencyLease {
    private final class Attribute: Sendable {
        let state: Locked<(holders: Int, original: Double?)> = Locked((0, nil))
    }

    /// Each attribute has its own lock, because a write can block.
    private static let attributes: Locked<[String: (users: Int, attribute: Attribute)]> = Locked([:])

    private let path: String
    private let file: AttributeFile
    private let attribute: Attribute

    init?(atLeast wanted: Double, at path: String, available: String) {
        guard let file = try? AttributeFile(path: path) else { return nil }
        self.path = path
        self.file = file
        attribute = Self.attributes.withLock { attributes in
            let entry = attributes[path] ?? (0, Attribute())
            attributes[path] = (entry.users + 1, entry.attribute)
            return entry.attribute
        }
        attribute.state.withLock { state in
            state.holders += 1
            let target = Self.frequency(for: wanted, available: available)
            guard let current = try? file.number(), current < min(wanted, target), write(target) else {
                return
            }
            state.original = state.original ?? current
        }
    }

    deinit {
        attribute.state.withLock { state in
            state.holders -= 1
            // An unplugged device's file fails, and its path may be another device's by now.
            guard state.holders == 0, let original = state.original.take(), (try? file.number()) != nil else {
                return
            }
            _ = write(original)
        }
        Self.attributes.withLock { attributes in
            attributes[path]?.users -= 1
            if attributes[path]?.users == 0 { attributes[path] = nil }
        }
    }

    /// The slowest offered frequency that is fast enough, else the fastest.
    ///
    /// - Parameter available: A list, or a range as `[minimum step maximum]`.
    static func frequency(for wanted: Double, available: String) -> Double {
        let numbers = available.split { $0.isWhitespace || $0 == "[" || $0 == "]" }.compactMap {
            Double(decimal: $0)
        }
        if available.hasPrefix("["), numbers.count == 3 {
            let (minimum, step, maximum) = (numbers[0], numbers[1], numbers[2])
            let onGrid = step > 0 ? minimum + ((wanted - minimum) / step).rounded(.up) * step : wanted
            return min(max(onGrid, minimum), maximum)
        }
        return numbers.filter { $0 >= wanted }.min() ?? numbers.max() ?? wanted
    }

    private func write(_ frequency: Double) -> Bool {
        do {
            try Files.setAttribute(path, to: frequency.compact)
            return true
        } catch {
            Log.debug("Cannot set \(path) to \(frequency.compact): \(error).")
            return false
        }
    }
}
