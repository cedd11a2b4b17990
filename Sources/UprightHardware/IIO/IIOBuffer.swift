import OrientationCore
import Synchronization
import UprightCIIO
import UprightLinux
import UprightModel

/// A running buffer, switched off again when it is released. Every call to libiio is in this file.
final class IIOBuffer {
    /// Scans that the kernel keeps. It drops the newest on overflow, so this must last from one look
    /// to the next: a second, for a chip that runs at 1 kHz.
    static let capacity: Int = 1024

    private static let library: Result<libiio, ReadFailure> = withUnsafeTemporaryAllocation(
        of: libiio.self, capacity: 1
    ) { table in
        let failure = table.baseAddress.flatMap(libiio_load)
        return failure.map { .failure(ReadFailure("cannot load libiio: " + String(cString: $0))) }
            ?? .success(table[0])
    }

    /// Readable when a scan is waiting.
    let descriptor: Int32

    private let iio: libiio
    private let context: Context
    private let buffer: OpaquePointer
    private let channels: [OpaquePointer]
    private let timestamp: OpaquePointer?
    private let isUnsigned: Bool

    /// - Parameters:
    ///   - capturesAll: Whether to enable the other channels too.
    ///   - isUnsigned: Whether to take the channels as unsigned, whatever their types say.
    init(device id: String, channels names: [String], capturesAll: Bool, isUnsigned: Bool) throws(ReadFailure)
    {
        let iio = try Self.library.get()
        self.iio = iio
        self.isUnsigned = isUnsigned
        defer { libiio_drop_messages() }
        // A context is a snapshot, in which a reused name would stand for the old device.
        context = try Context.create(with: iio)
        guard let device = iio.context_find_device(context.pointer, id) else {
            throw ReadFailure("libiio does not list it")
        }
        let elements = (0..<iio.device_get_channels_count(device)).compactMap {
            iio.device_get_channel(device, $0)
        }
        .filter(iio.channel_is_scan_element)
        channels = names.compactMap { name in elements.first { Self.sysfsName(of: $0, iio) == name } }
        let timestamp = elements.first { Self.sysfsName(of: $0, iio) == "timestamp" }
        self.timestamp = timestamp
        let enabled = capturesAll ? elements.filter { $0 != timestamp } : channels
        let formats = enabled.compactMap { iio.channel_get_data_format($0)?.pointee }
        // libiio 0.24 leaves out a scan's tail padding. Equal channels, and a time stamp last, need none.
        guard channels.count == names.count,
            formats.allSatisfy(Self.isPlain), formats.allSatisfy({ $0.length == formats[0].length })
        else { throw ReadFailure("its scan elements are of a layout that libiio cannot read") }
        enabled.forEach(iio.channel_enable)
        timestamp.map(iio.channel_enable)
        _ = iio.device_set_kernel_buffers_count(device, UInt32(Self.capacity))
        // The count of samples is also the watermark.
        guard let buffer = iio.device_create_buffer(device, 1, false) else {
            throw ReadFailure("the buffer was refused", .current)
        }
        self.buffer = buffer
        descriptor = iio.buffer_get_poll_fd(buffer)
        guard descriptor >= 0, iio.buffer_set_blocking_mode(buffer, false) == 0 else {
            close()
            throw ReadFailure("the buffer cannot be waited for")
        }
    }

    /// Switches the buffer off. It must not be used afterwards.
    func close() {
        iio.buffer_destroy(buffer)
        libiio_drop_messages()
    }

    /// Empties the buffer, oldest scan first. Each comes with its time stamp in seconds, if it has one.
    func drain(_ take: (_ counts: Vector, _ stamp: Double?) -> Void) throws(ReadFailure) {
        for _ in 0..<4 * Self.capacity {
            let count = iio.buffer_refill(buffer)
            guard count > 0 else {
                let reason = Errno(Int32(truncatingIfNeeded: -count))
                guard reason == .wouldBlock else { throw ReadFailure("the buffer failed", reason) }
                break
            }
            guard count >= iio.buffer_step(buffer) else {
                throw ReadFailure("the buffer gave part of a scan")
            }
            take(
                Vector(count: channels.count) { value(of: channels[$0]) },
                timestamp.map { value(of: $0) / 1e9 })
        }
    }

    /// libiio splits a long name in two, as in "rot_from_north_magnetic" and "tilt_comp".
    private static func sysfsName(of channel: OpaquePointer, _ iio: libiio) -> String {
        [iio.channel_get_id(channel), iio.channel_get_name(channel)].compactMap {
            $0.map(String.init(cString:))
        }
        .joined(separator: "_")
    }

    private static func isPlain(_ format: iio_data_format) -> Bool {
        [8, 16, 32, 64].contains(format.length) && format.repeat <= 1
            && (1...format.length).contains(format.bits)
            && format.shift < format.length
    }

    private func value(of channel: OpaquePointer) -> Double {
        func read<Integer: FixedWidthInteger & BitwiseCopyable>(_: Integer.Type) -> Double {
            var number = Integer.zero
            withUnsafeMutablePointer(to: &number) {
                iio.channel_convert(channel, $0, iio.buffer_first(buffer, channel))
            }
            return Double(number)
        }
        guard let format = iio.channel_get_data_format(channel)?.pointee else { return .nan }
        let number: Double =
            switch format.length {
            case 8: format.is_signed ? read(Int8.self) : read(UInt8.self)
            case 16: format.is_signed ? read(Int16.self) : read(UInt16.self)
            case 32: format.is_signed ? read(Int32.self) : read(UInt32.self)
            default: format.is_signed ? read(Int64.self) : read(UInt64.self)
            }
        return isUnsigned && number < 0
            ? number + Double(sign: .plus, exponent: Int(format.bits), significand: 1) : number
    }
}

/// A local libiio context. Unchecked: one thread makes it and hands it to another, and they never share it.
private final class Context: @unchecked Sendable {
    /// Making a context reads the scales of every device, so any sick one can hang it.
    private static let deadline: Double = 4
    private static let overdue: Atomic<Int> = Atomic(0)

    let pointer: OpaquePointer
    private let iio: libiio

    private init(owning pointer: OpaquePointer, of iio: libiio) {
        self.pointer = pointer
        self.iio = iio
    }

    deinit {
        iio.context_destroy(pointer)
    }

    static func create(with iio: libiio) throws(ReadFailure) -> Context {
        let hanging = ReadFailure("libiio is held up by a device that does not answer")
        guard overdue.load(ordering: .relaxed) == 0 else { throw hanging }
        let handover = Locked<(outcome: Result<Context, Errno>?, isGivenUp: Bool)>((nil, false))
        do throws(Errno) {
            let done = try EventFD()
            try Thread.detach(name: "libiio") {
                let made = iio.create_local_context().map { Context(owning: $0, of: iio) }
                let outcome: Result<Context, Errno> = made.map(Result.success) ?? .failure(.current)
                handover.withLock { state in
                    state.outcome = outcome
                    if state.isGivenUp { overdue.subtract(1, ordering: .relaxed) }
                }
                done.signal()
            }
            _ = done.wait(seconds: deadline)
            let outcome = handover.withLock { state in
                state.isGivenUp = state.outcome == nil
                if state.isGivenUp { overdue.add(1, ordering: .relaxed) }
                return state.outcome
            }
            if let outcome { return try outcome.get() }
        } catch {
            throw ReadFailure("libiio has no context", error)
        }
        throw hanging
    }
}
