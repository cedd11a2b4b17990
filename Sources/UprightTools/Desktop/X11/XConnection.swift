import Glibc
import UprightCXcb
import UprightText

/// A connection to an X server that has RandR 1.3 and XInput 2, through xcb.
///
/// A call waits for as long as the server takes, since xcb has no timeouts.
final class XConnection {
    private static let desktop: String = "the X server"

    let xcb: libxcb
    /// An `xcb_connection_t`.
    let handle: OpaquePointer?
    /// The least size that the screen can have.
    private(set) var leastSize: (width: Int, height: Int) = (0, 0)
    /// As it was when the connection was made.
    private(set) var screen: xcb_screen_t = xcb_screen_t()

    init(in session: DesktopSession) throws(DesktopError) {
        let table = UnsafeMutablePointer<libxcb>.allocate(capacity: 1)
        defer { table.deallocate() }
        if let reason = libxcb_load(table) {
            throw .failed(
                "cannot load xcb: \(String(cString: reason).printable). Install libxcb-randr and libxcb-xinput."
            )
        }
        guard let name = session["DISPLAY"] else {
            throw .unreachable(desktop: Self.desktop, cause: "DISPLAY is not set")
        }
        xcb = table.pointee
        var number: Int32 = 0
        handle = xcb.connect(name, &number)
        guard isOpen else {
            throw .unreachable(
                desktop: Self.desktop, cause: "none is at \(name.quoted), or XAUTHORITY lacks its key")
        }
        var screens = xcb.setup_roots_iterator(xcb.get_setup(handle))
        for _ in 0..<number { xcb.screen_next(&screens) }
        screen = screens.data.pointee
        for (name, id) in [("RandR", xcb.randr_id), ("XInput", xcb.input_id)]
        where xcb.get_extension_data(handle, id)?.pointee.present != 1 {
            throw .failed("the X server has no \(name) extension.")
        }
        // The server treats a client by the versions that it has announced.
        free(xcb.randr_query_version_reply(handle, xcb.randr_query_version(handle, 1, 3), nil))
        free(xcb.input_xi_query_version_reply(handle, xcb.input_xi_query_version(handle, 2, 0), nil))
        // This also has a server with an old driver, such as Xephyr, find its outputs.
        let cookie = xcb.randr_get_screen_size_range(handle, screen.root)
        leastSize = try read(xcb.randr_get_screen_size_range_reply(handle, cookie, nil), to: "tell its sizes")
        {
            (Int($0.pointee.min_width), Int($0.pointee.min_height))
        }
    }

    deinit {
        xcb.disconnect(handle)
    }

    var isOpen: Bool { xcb.connection_has_error(handle) == 0 }

    /// Reads a reply, and frees it.
    ///
    /// - Parameter task: What was asked, to follow "refused to".
    func read<Reply, Result>(
        _ reply: UnsafeMutablePointer<Reply>?, to task: String,
        _ body: (UnsafeMutablePointer<Reply>) -> Result
    ) throws(DesktopError) -> Result {
        guard let reply else { throw failure(to: task) }
        defer { free(reply) }
        return body(reply)
    }

    /// Waits for the outcome of a request that has no reply.
    func check(_ cookie: xcb_void_cookie_t, to task: String) throws(DesktopError) {
        let error = xcb.request_check(handle, cookie)
        defer { free(error) }
        guard error == nil, isOpen else { throw failure(to: task) }
    }

    func failure(to task: String) -> DesktopError {
        isOpen
            ? .failed("the X server refused to \(task).")
            : .unreachable(desktop: Self.desktop, cause: "the connection is lost")
    }

    func atom(_ name: String) throws(DesktopError) -> xcb_atom_t {
        let cookie = xcb.intern_atom(handle, 0, UInt16(name.utf8.count), name)
        return try read(xcb.intern_atom_reply(handle, cookie, nil), to: "name a property") { $0.pointee.atom }
    }
}

extension String {
    /// From a counted string in a reply.
    init(bytes: UnsafeRawPointer?, count: some BinaryInteger) {
        self.init(decoding: UnsafeRawBufferPointer(start: bytes, count: Int(count)), as: UTF8.self)
    }
}
