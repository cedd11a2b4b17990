/// What sysfs and udev's database say of an event node, and of the input device that is its parent.
struct EventDeviceRecord {
    /// The folder in which udev keeps a file for each device that it has processed.
    private static let database: String = "/run/udev/data"
    private static let sysfsClass: String = "/sys/class/input"

    let name: String
    let node: String
    let properties: [String: String]
    let parentProperties: [String: String]

    static func all(having kind: InputDevice.Switch) -> [EventDeviceRecord] {
        Files.names(in: sysfsClass).filter { name in
            name.hasPrefix("event") && kind.isListed(in: text(of: "\(sysfsClass)/\(name)/../capabilities/sw"))
        }
        .map(EventDeviceRecord.init(switchNamed:))
    }

    private init(switchNamed sysName: String) {
        let path = "\(Self.sysfsClass)/\(sysName)"
        let parentName = Files.lastComponent(of: Files.resolved(path + "/.."))
        // A sandbox can show an app the devices and not the database. udev's rules give every switch these.
        let assumed = Files.exists(Self.database) ? [:] : ["ID_INPUT": "1", "ID_INPUT_SWITCH": "1"]
        let found = Self.properties(at: path, record: "c" + Self.text(of: path + "/dev"))
        name = (try? Files.attribute(path + "/../name")) ?? sysName
        node = "/dev/input/" + sysName
        properties = assumed.merging(found) { $1 }
        parentProperties = Self.properties(at: path + "/..", record: "+input:" + parentName)
    }

    /// The kernel's properties of a device, and over them those that udev's rules have set.
    private static func properties(at path: String, record: String) -> [String: String] {
        let fromKernel = text(of: path + "/uevent").split(separator: "\n")
        let fromRules = text(of: "\(database)/\(record)").split(separator: "\n")
            .filter { $0.hasPrefix("E:") }.map { $0.dropFirst(2) }
        var properties: [String: String] = [:]
        for line in fromKernel + fromRules {
            let parts = line.split(separator: "=", maxSplits: 1)
            if parts.count == 2 { properties[String(parts[0])] = String(parts[1]) }
        }
        return properties
    }

    private static func text(of path: String) -> String {
        (try? Files.attribute(path)) ?? ""
    }
}
