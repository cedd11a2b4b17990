import UprightLinux
import UprightModel

/// What makes a device's buffer fill. A buffer must not be enabled without it.
///
/// A driver that needs a trigger should then refuse. But bmc150 accepts, and either gives stale scans or
/// crashes the kernel (CVE-2025-68330).
struct Trigger {
    private static let directory: String = "/sys/bus/iio/devices/"
    /// The triggers that are attached, as attribute and name, so that the next daemon can detach them after a crash.
    private static let journal: Locked<RuntimeFile> = Locked(RuntimeFile("triggers"))

    private let attribute: String
    /// The name of the trigger that was attached here, and so is to be detached again.
    private var attached: String?

    /// Attaches the device's own trigger, unless it has one or needs none. libiio never does.
    init(for device: IIODevice) throws(ReadFailure) {
        attribute = device.path("trigger/current_trigger")
        // The kernel makes this attribute for every driver that can use a trigger. Any other fills its buffer itself.
        guard Files.exists(attribute) else { return }
        do {
            guard try Files.attribute(attribute).isEmpty else { return }
            attached = Self.own(of: device)
            if let attached {
                Self.note(attached, at: attribute)
                try Files.setAttribute(attribute, to: attached)
            }
        } catch {
            throw ReadFailure("cannot set its trigger", error)
        }
        guard isAttached else { throw ReadFailure("its buffer has no trigger") }
    }

    /// Leaves the device as it was found. An attached trigger would keep its driver from being unloaded.
    func detach() {
        if let attached { Self.detach(attached, at: attribute) }
    }

    /// Detaches what a killed daemon attached to a device.
    static func detachAbandoned(under sysPath: String) {
        for words in journal.withLock({ $0.read() })
        where words.count == 2 && words[0].hasPrefix(sysPath + "/") {
            detach(words[1], at: words[0])
        }
    }

    private static func detach(_ name: String, at attribute: String) {
        if (try? Files.attribute(attribute)) == name { try? Files.setAttribute(attribute, to: "") }
        note(nil, at: attribute)
    }

    private static func note(_ name: String?, at attribute: String) {
        journal.withLock { file in
            file.write(file.read().filter { $0.first != attribute } + (name.map { [[attribute, $0]] } ?? []))
        }
    }

    private var isAttached: Bool { attached != nil && (try? Files.attribute(attribute)) == attached }

    /// The kernel attaches by name, and ST's drivers give the triggers of two like chips the same one.
    private static func own(of device: IIODevice) -> String? {
        guard let name = try? Files.attribute(device.path("name")) else { return nil }
        let triggers = Files.names(in: directory).filter { $0.hasPrefix("trigger") }.map { directory + $0 }
        func named(_ wanted: String) -> [String] {
            triggers.filter { (try? Files.attribute($0 + "/name")) == wanted }
        }
        func parent(_ path: String) -> String? { Files.ancestors(of: Files.resolved(path)).dropFirst().first }

        let numbered = "\(name)-dev\(device.id.drop { !$0.isNumber })"
        if !named(numbered).isEmpty { return numbered }
        let unnumbered = name + "-trigger"
        return named(unnumbered).map(parent) == [parent(device.sysPath)] ? unnumbered : nil
    }
}
