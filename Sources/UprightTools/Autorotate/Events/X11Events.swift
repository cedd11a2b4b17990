import Glibc
import UprightLinux

/// Hears of changes to an X server's outputs and input devices, for which xrandr and xinput have no option.
///
/// It loads the libraries that those two bring, so that machines without X need none.
final class X11Events: EventSource {
    private typealias Server = OpaquePointer
    private typealias Query = @convention(c) (Server) -> Int32

    /// `XIEventMask`
    private struct InputMask {
        var device: Int32
        var length: Int32
        var bits: UnsafePointer<UInt8>?
    }

    /// `RRScreenChangeNotifyMask`, `RRCrtcChangeNotifyMask` and `RROutputChangeNotifyMask`.
    private static let outputChanges: Int32 = 0b111
    /// `XI_HierarchyChangedMask`, low byte first. X adds a pen only when it first comes near.
    private static let deviceChanges: [UInt8] = [0, 1 << 3]

    /// If the server goes, Xlib ends the program.
    let isOpen: Bool = true

    init?(on loop: EventLoop, onChange: @escaping () -> Void) {
        let libraries = ["libX11.so.6", "libXrandr.so.2", "libXi.so.6"].compactMap { (name: String) in
            dlopen(name, RTLD_NOW)
        }
        func load<Function>(_ name: String) -> Function? {
            libraries.lazy.compactMap { dlsym($0, name) }.first.map { unsafeBitCast($0, to: Function.self) }
        }
        guard let open: @convention(c) (UnsafePointer<CChar>?) -> Server? = load("XOpenDisplay"),
            let onLoss: @convention(c) (Query) -> Query? = load("XSetIOErrorHandler"),
            let descriptor: Query = load("XConnectionNumber"), let pending: Query = load("XPending"),
            let root: @convention(c) (Server) -> UInt = load("XDefaultRootWindow"),
            let take: @convention(c) (Server, UnsafeMutablePointer<Int>) -> Int32 = load("XNextEvent"),
            let selectOutputs: @convention(c) (Server, UInt, Int32) -> Void = load("XRRSelectInput"),
            let selectDevices: @convention(c) (Server, UInt, UnsafeRawPointer?, Int32) -> Int32 = load(
                "XISelectEvents"),
            let server = open(nil)
        else { return nil }
        _ = onLoss { _ in
            Output.note("The X server has gone.")
            Process.exit(1)
        }
        selectOutputs(server, root(server), Self.outputChanges)
        Self.deviceChanges.withUnsafeBufferPointer { bits in
            let everyDevice = InputMask(device: 0, length: Int32(bits.count), bits: bits.baseAddress)
            _ = withUnsafeBytes(of: everyDevice) { selectDevices(server, root(server), $0.baseAddress, 1) }
        }
        // An XEvent is 24 longs.
        var event = [Int](repeating: 0, count: 24)
        // XPending also sends the requests above.
        func drain() { while pending(server) > 0 { _ = take(server, &event) } }
        drain()
        loop.watch(descriptor(server)) { _ in
            drain()
            onChange()
        }
    }
}
