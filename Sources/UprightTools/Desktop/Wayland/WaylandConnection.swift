import Glibc
import UprightCWayland
import UprightLinux
import UprightText

/// A connection to a Wayland compositor, through libwayland-client.
final class WaylandConnection {
    /// A `wl_proxy`.
    typealias Object = OpaquePointer
    typealias Interface = UnsafePointer<wl_interface>
    /// Gets an event's name in its protocol, and its arguments.
    typealias Handler = (_ event: String, _ arguments: UnsafePointer<wl_argument>) -> Void

    static let desktop: String = "the Wayland compositor"
    private static let lost: DesktopError = .unreachable(desktop: desktop, cause: "the connection is lost")

    let library: libwayland
    private let display: Object
    private let file: FileDescriptor
    private var registry: Object?
    private var handlers: [Object: Handler] = [:]
    private var watch: EventLoop.Watch?
    private(set) var isOpen: Bool = true

    static func socket(in session: DesktopSession) -> DesktopSocket {
        DesktopSocket(desktop: desktop, variable: "WAYLAND_DISPLAY", path: session.waylandSocket)
    }

    init(in session: DesktopSession) throws(DesktopError) {
        let table = UnsafeMutablePointer<libwayland>.allocate(capacity: 1)
        defer { table.deallocate() }
        if let reason = libwayland_load(table) {
            throw .failed("cannot load libwayland-client: \(String(cString: reason).printable). Install it.")
        }
        library = table.pointee
        file = try Self.socket(in: session).connect()
        // The library closes the descriptor that it is given.
        guard let display = library.display_connect_to_fd(fcntl(file.rawValue, F_DUPFD_CLOEXEC, 0)) else {
            throw .unreachable(desktop: Self.desktop, cause: Errno.current.description)
        }
        self.display = display
    }

    deinit {
        watch?.cancel()
        for object in handlers.keys { library.proxy_destroy(object) }
        library.display_disconnect(display)
    }

    // MARK: Objects

    func listenToRegistry(handler: @escaping Handler) {
        // wl_display.get_registry
        registry = create(library.registry, by: 1, of: display, handler: handler)
    }

    /// Binds what the registry has announced, if it has this interface.
    ///
    /// - Parameters:
    ///   - version: The newest that the handler understands.
    ///   - global: The arguments of the event: a number, an interface's name and a version.
    func bind(
        _ interface: Interface, version: UInt32, ifIn global: UnsafePointer<wl_argument>,
        handler: @escaping Handler = { _, _ in }
    ) -> Object? {
        guard let registry, strcmp(global[1].s, interface.pointee.name) == 0 else { return nil }
        let version = min(version, global[2].u, UInt32(interface.pointee.version))
        let request = [global[0], global[1], wl_argument(u: version), wl_argument()]
        return create(interface, version: version, by: 0, of: registry, request, handler: handler)
    }

    func send(_ opcode: UInt32, to object: Object, _ arguments: [wl_argument] = []) {
        var arguments = arguments
        _ = library.proxy_marshal_array_flags(object, opcode, nil, 0, 0, &arguments)
    }

    /// Sends a request that makes an object. Among the arguments, an empty one holds the place of its number.
    func create(
        _ interface: Interface, version: UInt32 = 1, by opcode: UInt32, of parent: Object,
        _ arguments: [wl_argument] = [wl_argument()], handler: @escaping Handler = { _, _ in }
    ) -> Object {
        var arguments = arguments
        guard
            let object = library.proxy_marshal_array_flags(parent, opcode, interface, version, 0, &arguments)
        else { fatalError("libwayland-client is out of memory") }
        listen(to: object, handler: handler)
        return object
    }

    /// Handles the events of an object until it is forgotten.
    func listen(to object: Object, handler: @escaping Handler) {
        handlers[object] = handler
        let dispatcher: wl_dispatcher_func_t = { context, object, _, message, arguments in
            guard let context, let object, let message, let arguments else { return 0 }
            let connection = Unmanaged<WaylandConnection>.fromOpaque(context).takeUnretainedValue()
            connection.handlers[Object(object)]?(String(cString: message.pointee.name), arguments)
            return 0
        }
        _ = library.proxy_add_dispatcher(object, dispatcher, Unmanaged.passUnretained(self).toOpaque(), nil)
    }

    func forget(_ object: Object) {
        if handlers.removeValue(forKey: object) != nil { library.proxy_destroy(object) }
    }

    // MARK: Events

    /// Waits until the compositor has handled every request so far.
    func roundTrip() throws(DesktopError) {
        var isDone = false
        // wl_display.sync
        let callback = create(library.callback, by: 0, of: display) { _, _ in isDone = true }
        defer { forget(callback) }
        guard try dispatch(for: DesktopError.timeout, until: { isDone }) else {
            throw .timedOut(desktop: Self.desktop)
        }
    }

    /// Handles events until the condition holds, and says whether it did in time.
    @discardableResult
    func dispatch(for seconds: Double, until condition: () -> Bool) throws(DesktopError) -> Bool {
        let deadline = Uptime.awake + seconds
        while isOpen, !condition() {
            _ = library.display_flush(display)
            guard file.awaitInput(until: deadline) else { return false }
            receive()
        }
        guard isOpen else { throw Self.lost }
        return true
    }

    /// Handles events on the loop too.
    func watch(on loop: EventLoop, onLoss: @escaping () -> Void) {
        _ = library.display_flush(display)
        watch = loop.watch(file.rawValue) { [unowned self] _ in
            receive()
            guard !isOpen else { return }
            watch?.cancel()
            onLoss()
        }
    }

    /// Handles what has arrived, without waiting, and sends the requests that the handlers made.
    private func receive() {
        let hasRead = library.display_prepare_read(display) != 0 || library.display_read_events(display) == 0
        isOpen = isOpen && hasRead && library.display_dispatch_pending(display) >= 0
        _ = library.display_flush(display)
    }
}
