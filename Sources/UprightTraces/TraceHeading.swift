/// A column's name, such as "x", "Time (ms)", "accel_y" or "Acceleration z [m/s^2]", as lower-case words.
struct TraceHeading {
    /// Bytes. Longer text is no name, and comparing it could take quadratic time in its combining marks.
    static let sizeLimit: Int = 256

    private static let fillers: Set<String> = ["in", "raw", "axis", "stamp", "elapsed"]
    private static let times: Set<String> = [
        "t", "time", "timestamp", "seconds", "millis", "milliseconds", "micros", "microseconds", "nanos",
        "nanoseconds",
    ]
    private static let longTimeUnits: Set<String> = ["min", "mins", "minutes", "h", "hours", "days"]
    private static let quantities: Set<String> = ["accelerometer", "acceleration", "accel", "acc", "a", "gf"]
    private static let accelerationUnits: Set<String> = ["", "g", "mg", "ms", "ms2", "ms²", "mps2", "counts"]
    /// How the names of other sensors start.
    private static let otherSensors: [String] = [
        "gyr", "mag", "compass", "linear", "linacc", "useracc", "without", "rotation", "orientation",
        "angular", "light", "prox", "baro", "pressure", "temp", "gps",
    ]
    /// Rates of turn, angles, magnetic fields and lengths. In Latin-1, "°/s" and "µT" lose their first sign.
    private static let otherUnits: Set<String> = [
        "rads", "radsec", "radianss", "degs", "degsec", "degreess", "dps", "mdps", "rps", "rpm", "s", "1s",
        "rad", "deg", "degrees", "t", "ut", "\u{B5}t", "\u{3BC}t", "mt", "nt", "tesla", "microtesla",
        "gauss", "mgauss", "m", "cm", "mm", "px",
    ]

    /// The words before any bracket.
    let name: [String]
    /// Those of them that are not words for acceleration.
    private let subject: [String]
    private let bracketed: [String]
    /// All letters and digits, run together.
    let letters: String

    init(_ field: String) {
        func words(_ text: Substring) -> [String] {
            text.split { !$0.isLetter && !$0.isNumber }.map(String.init)
        }
        let text = field.utf8.count <= Self.sizeLimit ? field.lowercased() : ""
        let bracket = text.firstIndex { $0 == "(" || $0 == "[" } ?? text.endIndex
        name = words(text[..<bracket]).filter { !Self.fillers.contains($0) }
        subject = name.filter { !Self.quantities.contains($0) }
        bracketed = words(text[bracket...]).filter { !Self.fillers.contains($0) }
        letters = words(text[...]).joined()
    }

    /// What follows the name, as "ms" in "t_ms" and "Time (ms)".
    var unit: String { (subject.dropFirst() + bracketed).joined() }

    /// The unit of time that it names, as "t_ms" and "Milliseconds" do.
    var timeUnit: TimeUnit? { TimeUnit(name: unit) ?? subject.first.flatMap(TimeUnit.init(name:)) }

    /// The unit at the end of any name, as in "Zeit (min)" and "Time since start in ms".
    var finalUnit: String? {
        guard bracketed.isEmpty else { return bracketed.joined() }
        return name.last.flatMap { TimeUnit(name: $0) != nil || Self.longTimeUnits.contains($0) ? $0 : nil }
    }

    /// Whether it names another sensor than an accelerometer, or another quantity's unit.
    var isOtherQuantity: Bool { namesOtherSensor || Self.otherUnits.contains(unit) }

    var namesOtherSensor: Bool {
        (name + bracketed).contains { word in Self.otherSensors.contains(where: word.hasPrefix) }
    }

    /// Whether it is an axis of another quantity, as "Gyroscope x" and "x (µT)" are.
    var isOtherAxis: Bool { isOtherQuantity && name.contains { $0.last.map("xyz".contains) == true } }

    var column: TraceColumn? {
        guard let first = subject.first else { return nil }
        if Self.times.contains(first) { return .t }
        if letters == "lidclosed" { return .lidClosed }
        if let axis = TraceColumn.base.first(where: { subject.joined() == "base\($0.rawValue.suffix(1))" }) {
            return axis
        }
        // A suffix that is no unit makes it another quantity, as in "x_gyro".
        let prefix = String(first.dropLast())
        guard prefix.isEmpty || Self.quantities.contains(prefix), !isOtherQuantity,
            Self.accelerationUnits.contains(subject.dropFirst().joined())
        else { return nil }
        return TraceColumn.display.first { first.hasSuffix($0.rawValue) }
    }
}
