import OrientationCore
import UprightCLinux

/// The sensors that are present.
package struct Catalog: Equatable, Sendable {
    /// The physical device of each joystick, by the joystick's sysfs path.
    package var joysticks: [String: String] = [:]

    private var devices: [String: [Sensor]] = [:]
    /// The sysfs paths of the sensors that share a kind and an id. A twin that goes leaves its place vacant.
    private var twins: [String: [String]] = [:]

    package init() {}

    /// Each has an id of its own: the second of two twins ends in "~2".
    package var sensors: [Sensor] {
        devices.values.joined().map { sensor in
            var sensor = sensor
            let place = twins[sensor.twinKey]?.firstIndex(of: sensor.device.sysPath) ?? 0
            if place > 0 { sensor.id += "~\(place + 1)" }
            return sensor
        }
    }

    /// The sensors of the device at a sysfs path.
    package subscript(sysPath: String) -> [Sensor] {
        get { devices[sysPath] ?? [] }
        set {
            devices[sysPath] = newValue.isEmpty ? nil : newValue
            twins = twins.filter { key, paths in paths.contains { has(key, at: $0) } }
            for sensor in newValue {
                for parent in sensor.twinParents { keepPlace(for: sensor.twinKey, below: parent) }
                place(sensor.twinKey, at: sysPath)
            }
        }
    }

    /// The parents of each set of twins, present or not, by a key that is the same at each start.
    package var twinParents: [String: [String]] {
        twins.filter { $0.value.count > 1 }.mapValues { $0.map { "/" + PathOrder($0).parent } }
    }

    private func has(_ key: String, at path: String) -> Bool {
        self[path].contains { $0.twinKey == key }
    }

    /// Makes a vacant place for a twin that is not there, so that the others keep their ids.
    private mutating func keepPlace(for key: String, below parent: String) {
        let vacancy = parent + "/vacant"
        let order = PathOrder(vacancy)
        var paths = twins[key] ?? []
        guard !paths.contains(where: { PathOrder($0).parent == order.parent }) else { return }
        paths.insert(vacancy, at: paths.firstIndex { order < PathOrder($0) } ?? paths.endIndex)
        twins[key] = paths
    }

    /// A newcomer takes a vacant place. Otherwise twins go by their parents, whose order is the same at each boot.
    private mutating func place(_ key: String, at path: String) {
        var paths = twins[key] ?? []
        guard !paths.contains(path) else { return }
        let order = PathOrder(path)
        let vacant = paths.indices.filter { !has(key, at: paths[$0]) }
        if let index = vacant.first(where: { PathOrder(paths[$0]).parent == order.parent }) ?? vacant.first {
            paths[index] = path
        } else {
            paths.insert(path, at: paths.firstIndex { order < PathOrder($0) } ?? paths.endIndex)
        }
        twins[key] = paths
    }
}

/// Orders sysfs paths by parent and then by name, with numbers by their values.
struct PathOrder: Comparable {
    let parent: String
    let name: String

    init(_ path: String) {
        let parts = path.split(separator: "/").map(String.init)
        parent = parts.dropLast().joined(separator: "/")
        name = parts.last ?? ""
    }

    static func < (one: PathOrder, other: PathOrder) -> Bool {
        (one.parent == other.parent ? strverscmp(one.name, other.name) : strverscmp(one.parent, other.parent))
            < 0
    }
}

extension Sensor {
    /// What twins have in common. It is of use only before the catalog has told their ids apart.
    package var twinKey: String { kind.rawValue + " " + id }
}
