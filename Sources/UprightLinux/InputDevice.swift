import Glibc
import UprightCLinux

/// An event node of the input layer.
package struct InputDevice {
    package enum Switch: Int, Sendable {
        case tabletMode = 0x01
        case frontProximity = 0x0B

        /// Whether the switch is in a device's `capabilities/sw` attribute, a hexadecimal mask.
        package func isListed(in capabilities: String) -> Bool {
            let lowestWord = capabilities.split(separator: " ").last.flatMap { UInt64($0, radix: 16) }
            return (lowestWord ?? 0) >> rawValue & 1 == 1
        }
    }

    package let file: FileDescriptor
    private var events: [UInt8] = Array(repeating: 0, count: 64 * MemoryLayout<input_event>.size)

    package init(node: String) throws(Errno) {
        file = try FileDescriptor(path: node, .readWithoutWaiting)
    }

    /// The position of absolute axis 0, 1 or 2.
    package func position(ofAxis axis: Int) throws(Errno) -> Int32 {
        var info = input_absinfo()
        try systemCall { linux_input_axis(file.rawValue, UInt32(axis), &info) }
        return info.value
    }

    package func isOn(_ switch: Switch) throws(Errno) -> Bool {
        var bits: UInt = 0
        try systemCall { linux_input_switches(file.rawValue, &bits) }
        return bits >> `switch`.rawValue & 1 == 1
    }

    /// Empties the queue. Events serve only to wake: the state is asked for, which no overflow can lose.
    package mutating func discardEvents() throws(Errno) {
        var count = events.count
        do {
            while count == events.count { count = try file.read(into: &events) }
        } catch {
            guard error == .wouldBlock else { throw error }
        }
        guard count > 0 else { throw .noDevice }
    }
}
