import UprightCDBus
import UprightLinux

/// A private libdbus connection driven by an event loop. It moves messages and never blocks.
final class Transport {
    /// libdbus would queue without bound for a bus that has stopped reading.
    private static let outgoingLimit: Int = 256 * 1024

    var onMessage: (Message) -> Void = { _ in }
    var onWritable: () -> Void = {}
    var onOutOfMemory: () -> Void = {}
    /// While this holds nothing is read, so that callers cannot add replies to the queue.
    private(set) var isCongested: Bool = false

    private let pointer: OpaquePointer
    private let loop: EventLoop
    private var watches: [OpaquePointer: EventLoop.Watch] = [:]
    private var isDelivering: Bool = false

    init(address: String, loop: EventLoop) throws(BusError) {
        var error = DBusError()
        dbus_error_init(&error)
        defer { dbus_error_free(&error) }
        guard let pointer = dbus_connection_open_private(address, &error) else {
            throw BusError(.noServer, error.message.map(String.init(cString:)) ?? "Out of memory")
        }
        self.pointer = pointer
        self.loop = loop
        installCallbacks()
    }

    deinit {
        dbus_connection_set_dispatch_status_function(pointer, nil, nil, nil)
        for watch in watches.values { watch.cancel() }
        dbus_connection_set_watch_functions(pointer, { _, _ in 1 }, { _, _ in }, nil, nil, nil)
        dbus_connection_close(pointer)
        dbus_connection_unref(pointer)
    }

    private var hasUnsentMessages: Bool { dbus_connection_has_messages_to_send(pointer) != 0 }

    /// Queues the message and returns its serial number.
    func send(_ message: Message) -> UInt32 {
        var serial: UInt32 = 0
        dbus_connection_send(pointer, message.pointer, &serial)
        if !isCongested, dbus_connection_get_outgoing_size(pointer) > Self.outgoingLimit {
            setCongested(true)
        }
        // Sending also writes. If that empties the queue, no event is left to come and end the congestion.
        if isCongested, !hasUnsentMessages { deliverSoon() }
        return serial
    }

    /// Delivers what has arrived, without waiting for the loop's turn.
    func catchUp() {
        guard !isDelivering, !isCongested else { return }
        deliver { dbus_connection_read_write(pointer, 0) }
    }

    private static func owner(_ context: UnsafeMutableRawPointer?) -> Transport? {
        context.map { Unmanaged<Transport>.fromOpaque($0).takeUnretainedValue() }
    }

    /// These run under the connection's lock, so they only take notes.
    private func installCallbacks() {
        let context = Unmanaged.passUnretained(self).toOpaque()
        dbus_connection_set_watch_functions(
            pointer,
            { watch, context in
                if let watch { Transport.owner(context)?.add(watch) }
                return 1
            },
            { watch, context in
                if let watch { Transport.owner(context)?.watches.removeValue(forKey: watch)?.cancel() }
            },
            { watch, context in
                if let watch { Transport.owner(context)?.update(watch) }
            }, context, nil)
        dbus_connection_set_dispatch_status_function(
            pointer,
            { _, status, context in
                // A failed write queues the notice of disconnection, with no event to follow.
                guard status == DBUS_DISPATCH_DATA_REMAINS, let transport = Transport.owner(context),
                    !transport.isDelivering
                else { return }
                transport.deliverSoon()
            }, context, nil)
    }

    private func add(_ watch: OpaquePointer) {
        watches[watch] = loop.watch(dbus_watch_get_unix_fd(watch), for: []) { [weak self] events in
            var flags: UInt32 = 0
            if events.contains(.readable) { flags |= DBUS_WATCH_READABLE.rawValue }
            if events.contains(.writable) { flags |= DBUS_WATCH_WRITABLE.rawValue }
            if events.contains(.hungUp) { flags |= DBUS_WATCH_HANGUP.rawValue }
            if !events.isDisjoint(with: .failed) { flags |= DBUS_WATCH_ERROR.rawValue }
            self?.deliver { if dbus_watch_handle(watch, flags) == 0 { self?.closeForLackOfMemory() } }
        }
        update(watch)
    }

    private func update(_ watch: OpaquePointer) {
        let flags = dbus_watch_get_enabled(watch) != 0 ? dbus_watch_get_flags(watch) : 0
        var events: EventLoop.Events = []
        if flags & DBUS_WATCH_READABLE.rawValue != 0, !isCongested { events.insert(.readable) }
        if flags & DBUS_WATCH_WRITABLE.rawValue != 0 { events.insert(.writable) }
        watches[watch]?.events = events
    }

    private func deliverSoon() {
        loop.schedule(after: 0) { [weak self] in self?.deliver(after: {}) }
    }

    private func deliver(after transfer: () -> Void) {
        isDelivering = true
        defer { isDelivering = false }
        transfer()
        if isCongested, !hasUnsentMessages {
            setCongested(false)
            onWritable()
        }
        if dbus_connection_get_dispatch_status(pointer) == DBUS_DISPATCH_NEED_MEMORY {
            closeForLackOfMemory()
        }
        while let message = dbus_connection_pop_message(pointer) { onMessage(Message(owning: message)) }
    }

    /// libdbus would try the same message for ever, and read no other. A closed connection can be made anew.
    private func closeForLackOfMemory() {
        Log.error("Out of memory. Leaving the bus.")
        dbus_connection_close(pointer)
        onOutOfMemory()
    }

    private func setCongested(_ congested: Bool) {
        isCongested = congested
        watches.keys.forEach(update)
    }
}
