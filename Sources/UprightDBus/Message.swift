import Glibc
import UprightCDBus

/// One libdbus message. Making one checks everything on which libdbus would abort.
final class Message {
    enum Kind: Int32 {
        case call = 1
        case reply, error, signal
    }

    let pointer: OpaquePointer

    init(owning pointer: OpaquePointer) {
        self.pointer = pointer
    }

    deinit {
        dbus_message_unref(pointer)
    }

    var kind: Kind? { Kind(rawValue: dbus_message_get_type(pointer)) }
    var sender: String? { dbus_message_get_sender(pointer).map(String.init(cString:)) }
    var path: String? { dbus_message_get_path(pointer).map(String.init(cString:)) }
    var interface: String? { dbus_message_get_interface(pointer).map(String.init(cString:)) }
    var member: String? { dbus_message_get_member(pointer).map(String.init(cString:)) }
    var signature: String { String(cString: dbus_message_get_signature(pointer)) }
    var replySerial: UInt32 { dbus_message_get_reply_serial(pointer) }
    var expectsReply: Bool { dbus_message_get_no_reply(pointer) == 0 }
    var allowsInteraction: Bool { dbus_message_get_allow_interactive_authorization(pointer) != 0 }

    func isAt(_ path: String) -> Bool { path.withCString { dbus_message_has_path(pointer, $0) != 0 } }

    /// Whether the message names this interface or, as a call may, none.
    func mayBeFor(_ interface: String) -> Bool {
        guard let named = dbus_message_get_interface(pointer) else { return true }
        return interface.withCString { strcmp(named, $0) == 0 }
    }

    var arguments: [Value] { (try? arguments(within: .unlimited)) ?? [] }

    func arguments(within limits: DecodingLimits) throws(DecodingLimits.Excess) -> [Value] {
        var iterator = DBusMessageIter()
        return dbus_message_iter_init(pointer, &iterator) != 0 ? try iterator.readAll(within: limits) : []
    }

    /// What a reply or an error says.
    var outcome: Result<[Value], BusError> {
        guard kind == .error, let name = dbus_message_get_error_name(pointer).map(String.init(cString:))
        else {
            return .success(arguments)
        }
        return .failure(BusError(BusError.Name(name), arguments.first?.asString ?? name))
    }

    static func call(
        _ member: String, of object: Endpoint, _ arguments: [Value], options: CallOptions
    ) throws(BusError) -> Message {
        try validate(member, of: object)
        let pointer = dbus_message_new_method_call(object.name, object.path, object.interface, member)
        let message = try filled(pointer, with: arguments)
        dbus_message_set_auto_start(message.pointer, options.startsService ? 1 : 0)
        dbus_message_set_allow_interactive_authorization(message.pointer, options.allowsInteraction ? 1 : 0)
        return message
    }

    static func signal(
        _ member: String, of object: Endpoint, _ arguments: [Value], to destination: String?
    ) throws(BusError) -> Message {
        try validate(member, of: object)
        let message = try filled(
            dbus_message_new_signal(object.path, object.interface, member), with: arguments)
        if let destination {
            guard dbus_validate_bus_name(destination, nil) != 0,
                dbus_message_set_destination(message.pointer, destination) != 0
            else { throw BusError(.invalidArguments, "The signal's destination is no bus name.") }
        }
        return message
    }

    func reply(_ outcome: Result<[Value], BusError>) throws(BusError) -> Message {
        switch outcome {
        case .success(let values):
            return try Self.filled(dbus_message_new_method_return(pointer), with: values)
        case .failure(let error):
            let name = dbus_validate_error_name(error.name.rawValue, nil) != 0 ? error.name : .failed
            return try Self.filled(
                dbus_message_new_error(pointer, name.rawValue, error.description), with: [])
        }
    }

    private static func validate(_ member: String, of object: Endpoint) throws(BusError) {
        guard dbus_validate_bus_name(object.name, nil) != 0, dbus_validate_path(object.path, nil) != 0,
            dbus_validate_interface(object.interface, nil) != 0, dbus_validate_member(member, nil) != 0
        else { throw BusError(.invalidArguments, "The name, path, interface or member is malformed.") }
    }

    private static func filled(_ pointer: OpaquePointer?, with values: [Value]) throws(BusError) -> Message {
        let outOfMemory = BusError(.failed, "Out of memory.")
        guard let pointer else { throw outOfMemory }
        let message = Message(owning: pointer)
        guard values.allSatisfy(\.isWellFormed) else {
            throw BusError(.invalidArguments, "A value cannot be sent over D-Bus.")
        }
        var iterator = DBusMessageIter()
        dbus_message_iter_init_append(pointer, &iterator)
        guard values.allSatisfy({ iterator.append($0) }) else { throw outOfMemory }
        return message
    }
}
