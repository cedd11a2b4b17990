import Glibc
import UprightCXcb
import UprightLinux

/// Hears of changes to an X server's outputs and input devices.
///
/// It has a connection of its own, because xcb queues the events that it meets while it waits for a reply.
final class X11Events: EventSource {
    /// An `xcb_input_event_mask_t`, and the one word of bits that follows it.
    private struct InputMask {
        var header: xcb_input_event_mask_t
        var bits: UInt32
    }

    private let server: XConnection
    private var watch: EventLoop.Watch?

    var isOpen: Bool { server.isOpen }

    init(in session: DesktopSession, on loop: EventLoop, onChange: @escaping () -> Void) throws(DesktopError)
    {
        server = try XConnection(in: session)
        let xcb = server.xcb
        let outputChanges =
            XCB_RANDR_NOTIFY_MASK_SCREEN_CHANGE.rawValue | XCB_RANDR_NOTIFY_MASK_CRTC_CHANGE.rawValue
            | XCB_RANDR_NOTIFY_MASK_OUTPUT_CHANGE.rawValue
        _ = xcb.randr_select_input(server.handle, server.screen.root, UInt16(outputChanges))
        // X adds a pen only when it first comes near.
        let deviceChanges = InputMask(
            header: xcb_input_event_mask_t(deviceid: UInt16(XCB_INPUT_DEVICE_ALL.rawValue), mask_len: 1),
            bits: XCB_INPUT_XI_EVENT_MASK_HIERARCHY.rawValue)
        withUnsafePointer(to: deviceChanges) {
            _ = xcb.input_xi_select_events(server.handle, server.screen.root, 1, $0.pointer(to: \.header))
        }
        _ = xcb.flush(server.handle)
        watch = loop.watch(xcb.get_file_descriptor(server.handle)) { [unowned self] _ in
            while let event = xcb.poll_for_event(server.handle) { free(event) }
            if !isOpen { watch?.cancel() }
            onChange()
        }
    }

    deinit {
        watch?.cancel()
    }
}
