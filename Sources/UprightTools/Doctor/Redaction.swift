import OrientationCore
import UprightHardware
import UprightLinux

/// Keeps user names and serial numbers out of a bug report. None is put in on purpose, but a path,
/// a device's name or a line of the configuration can hold one.
struct Redaction {
    private static let mark: String = "[removed]"

    private let secrets: [[Character]]

    init(secrets: [String]) {
        // The longest first, in case one holds another.
        self.secrets = secrets.filter { !$0.isEmpty }.map(Array.init).sorted { $0.count > $1.count }
    }

    /// For this machine, its users, and these sensors.
    init(sensors: [SensorReport]) {
        let users = ["USER", "LOGNAME", "SUDO_USER"].map(Process.environment) + [Process.userName()]
        let board = ["product_serial", "board_serial", "chassis_serial"].map {
            try? Files.attribute("/sys/class/dmi/id/" + $0)
        }
        let devices = sensors.compactMap { DeviceRecord(sysPath: $0.sysPath) }.flatMap {
            [$0.properties["ID_SERIAL_SHORT"], $0.attribute("../uniq"), $0.attribute("serial_number")]
        }
        // Firmware fills unused serial numbers with "0" and the like.
        let serials = (board + devices).compactMap { $0 }.filter { $0.count >= 5 }
        self.init(secrets: users.compactMap { $0 } + Files.names(in: "/home") + serials)
    }

    func apply(to text: String) -> String {
        func isInWord(_ character: Character?) -> Bool {
            character.map { $0.isLetter || $0.isNumber } ?? false
        }
        var rest = ArraySlice(text)
        var result = ""
        while let next = rest.first {
            let secret = secrets.first { rest.starts(with: $0) && !isInWord(rest.dropFirst($0.count).first) }
            if result.hasSuffix("/home/"), next != "/" {
                rest = rest.drop { $0 != "/" }
                result += Self.mark
            } else if let secret, !isInWord(result.last) {
                rest.removeFirst(secret.count)
                result += Self.mark
            } else {
                result.append(rest.removeFirst())
            }
        }
        return result
    }

    /// Redacts the fields that can hold outside text. The others are fixed words that scripts rely on.
    func apply(to json: JSON, fields: Set<String>, isFree: Bool = false) -> JSON {
        switch json {
        case .string(let text) where isFree: .string(apply(to: text))
        case .array(let values): .array(values.map { apply(to: $0, fields: fields, isFree: isFree) })
        case .object(let object):
            .object(
                object.reduce(into: [:]) {
                    $0[$1.key] = apply(to: $1.value, fields: fields, isFree: fields.contains($1.key))
                })
        default: json
        }
    }
}
