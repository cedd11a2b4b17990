import UprightText

/// Turns times of day into seconds since the first of them.
///
/// A date is compared but not read, so its format does not matter: each new one counts as the next day.
struct TraceClock {
    private static let day: Double = 86400

    private var last: (date: [UInt8], time: Double)?
    private var offset: Double = 0

    /// Whether it has read a time of day.
    var hasStarted: Bool { last != nil }

    /// Reads "17:23:55.464", "17:23:55:464" or "23:55.4", after any date. Returns nil for other text.
    mutating func seconds(at field: String) -> Double? {
        guard field.utf8.contains(UInt8(ascii: ":")) else { return nil }
        var text = ArraySlice(field.utf8)
        if text.last == UInt8(ascii: "Z") { text.removeLast() }
        let start = text.lastIndex { " T".utf8.contains($0) }.map { $0 + 1 } ?? 0
        guard let time = Self.timeOfDay(text[start...]) else { return nil }
        let date = Array(text[..<start])
        if let last {
            if date != last.date || date.isEmpty && time < last.time - Self.day / 2 { offset += Self.day }
        } else {
            offset = -time
        }
        last = (date, time)
        // To the microsecond, which removes the subtraction's rounding error.
        return ((time + offset) * 1e6).rounded() / 1e6
    }

    private static func timeOfDay(_ text: ArraySlice<UInt8>) -> Double? {
        guard text.allSatisfy("0123456789:.,".utf8.contains) else { return nil }
        let parts = text.map { $0 == UInt8(ascii: ",") ? UInt8(ascii: ".") : $0 }
            .split(separator: UInt8(ascii: ":"), omittingEmptySubsequences: false)
        let values = parts.compactMap { Double(decimal: $0) }
        guard values.count == parts.count else { return nil }
        switch values.count {
        // Without a fraction, it could as well be hours and minutes.
        case 2 where parts[1].contains(UInt8(ascii: ".")): return values[0] * 60 + values[1]
        case 3: return values[0] * 3600 + values[1] * 60 + values[2]
        case 4 where parts[3].count == 3:
            return values[0] * 3600 + values[1] * 60 + values[2] + values[3] / 1000
        default: return nil
        }
    }
}
