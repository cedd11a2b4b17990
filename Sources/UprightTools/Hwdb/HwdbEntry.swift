import UprightLinux

/// The globs of hwdb's match lines.
enum HwdbPattern {
    /// A pattern in which each character of `text` stands for itself.
    static func literal(_ text: String) -> String {
        text.unicodeScalars.map { scalar -> String in
            switch scalar {
            case "*", "?", "[": "[\(scalar)]"
            case "\\": "[\\\\]"
            // hwdb cannot quote these: "#" starts a comment wherever it stands.
            case "#", "\0"..<" ", "\u{7F}": "?"
            case "\u{80}"..."\u{9F}": "??"
            default: String(scalar)
            }
        }.joined()
    }

    static func matches(_ pattern: String, key: String) -> Bool {
        Files.glob(pattern, matches: key)
    }
}

/// One record of a hwdb file: match lines, and the udev properties that they give.
struct HwdbEntry: Equatable {
    struct Property: Equatable {
        var name: String
        var value: String
    }

    static let matrixProperty: String = "ACCEL_MOUNT_MATRIX"
    static let tiltSignProperty: String = "UPRIGHT_TILT_SIGN"
    /// What `calibrate` measures.
    static let measuredProperties: [String] = [matrixProperty, tiltSignProperty]
    /// A match on a label ends udev's search, so `calibrate` copies these from what a later key gave.
    static let copiedProperties: [String] = ["ACCEL_LOCATION", "PROXIMITY_NEAR_LEVEL"]

    var patterns: [String]
    var properties: [Property] = []

    /// The value that the entry gives a property.
    subscript(name: String) -> String? { properties.last { $0.name == name }?.value }

    var isForSensors: Bool { patterns.contains { $0.hasPrefix("sensor:") } }

    var lines: [String] { patterns + properties.map { " \($0.name)=\($0.value)" } }

    func matches(_ keys: HwdbKeys) -> Bool {
        keys.lookups.contains { key in patterns.contains { HwdbPattern.matches($0, key: key) } }
    }
}
