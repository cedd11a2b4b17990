import UprightLinux

/// Hears of every change to a compositor's outputs, for which wlr-randr has no option.
///
/// It binds `zwlr_output_manager_v1`, and takes any message after that for a change. A Wayland message is its
/// object, its size and opcode, and then its arguments, all in words of 32 bits.
final class WaylandOutputEvents: EventSource {
    private static let interface: [UInt8] = Array("zwlr_output_manager_v1\0".utf8)
    /// The display is object 1. A client numbers the rest.
    private static let (display, registry, manager): (UInt32, UInt32, UInt32) = (1, 2, 3)

    private var socket: EventSocket?
    /// What the registry has listed so far. Nil once the manager is bound.
    private var globals: [UInt8]? = []

    var isOpen: Bool { socket?.isOpen == true && globals == nil }

    init?(on loop: EventLoop, onChange: @escaping () -> Void) {
        let path = Process.environment("WAYLAND_DISPLAY").map {
            $0.hasPrefix("/") ? $0 : "\(Process.environment("XDG_RUNTIME_DIR") ?? "")/\($0)"
        }
        socket = EventSocket(path: path, on: loop) { [unowned self] _, bytes in
            if globals == nil || bytes.isEmpty { onChange() } else { bindManager(listedIn: bytes) }
        }
        guard socket != nil else { return nil }
        // wl_display.get_registry(id)
        send(opcode: 1, to: Self.display, Self.registry.bytes)
    }

    /// Looks for the event wl_registry.global(name, interface, version).
    private func bindManager(listedIn bytes: [UInt8]) {
        globals? += bytes
        let string = UInt32(Self.interface.count).bytes + Self.interface
        guard let listed = globals, let start = listed.firstRange(of: string)?.lowerBound else { return }
        globals = nil
        // wl_registry.bind(name, interface, version, id), with the string padded to whole words
        let name = Array(listed[..<start].suffix(4))
        send(opcode: 0, to: Self.registry, name + string + [0] + UInt32(1).bytes + Self.manager.bytes)
    }

    private func send(opcode: UInt32, to object: UInt32, _ arguments: [UInt8]) {
        socket?.send(object.bytes + (UInt32(8 + arguments.count) << 16 | opcode).bytes + arguments)
    }
}
