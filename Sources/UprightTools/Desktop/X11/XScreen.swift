import OrientationCore
import UprightCXcb

/// An X screen's outputs at one moment, as RandR has them.
struct XScreen {
    /// What scans a part of the screen out to some outputs.
    private struct Controller: Equatable {
        var frame: Rect
        var mode: xcb_randr_mode_t
        /// One of four bits for the turn, anticlockwise, and two for reflections.
        var rotation: UInt16
        var outputs: [xcb_randr_output_t]

        var quarterTurns: Int { rotation.trailingZeroBitCount }

        func has(_ reflection: xcb_randr_rotation_t) -> Bool { UInt32(rotation) & reflection.rawValue != 0 }
    }

    private typealias Controllers = [xcb_randr_crtc_t: Controller]

    private static let turnBits: UInt16 = 0b1111

    private let server: XConnection
    private let size: Rect
    private let timestamp: xcb_timestamp_t
    /// Those that are on.
    private var controllers: Controllers = [:]
    /// Those that are connected.
    private var outputs: [(name: String, controller: xcb_randr_crtc_t)] = []

    init(of server: XConnection) throws(DesktopError) {
        self.server = server
        let xcb = server.xcb
        let handle = server.handle
        let task = "list its outputs"
        let geometry = xcb.get_geometry(handle, server.screen.root)
        size = try server.read(xcb.get_geometry_reply(handle, geometry, nil), to: task) {
            Rect(x: 0, y: 0, width: Int($0.pointee.width), height: Int($0.pointee.height))
        }
        // The request without "current" has the server probe its connectors, which stalls the picture.
        let cookie = xcb.randr_get_screen_resources_current(handle, server.screen.root)
        let resources = try server.read(
            xcb.randr_get_screen_resources_current_reply(handle, cookie, nil), to: task
        ) {
            (
                timestamp: $0.pointee.config_timestamp,
                controllers: Self.list(
                    xcb.randr_get_screen_resources_current_crtcs($0), $0.pointee.num_crtcs),
                outputs: Self.list(xcb.randr_get_screen_resources_current_outputs($0), $0.pointee.num_outputs)
            )
        }
        timestamp = resources.timestamp
        for id in resources.controllers {
            let cookie = xcb.randr_get_crtc_info(handle, id, timestamp)
            controllers[id] = try server.read(xcb.randr_get_crtc_info_reply(handle, cookie, nil), to: task) {
                let info = $0.pointee
                guard info.mode != 0 else { return nil }
                return Controller(
                    frame: Rect(
                        x: Int(info.x), y: Int(info.y), width: Int(info.width), height: Int(info.height)),
                    mode: info.mode, rotation: info.rotation,
                    outputs: Self.list(xcb.randr_get_crtc_info_outputs($0), info.num_outputs))
            }
        }
        for id in resources.outputs {
            let cookie = xcb.randr_get_output_info(handle, id, timestamp)
            outputs += try server.read(xcb.randr_get_output_info_reply(handle, cookie, nil), to: task) {
                let name = String(bytes: xcb.randr_get_output_info_name($0), count: $0.pointee.name_len)
                let isConnected = $0.pointee.connection == XCB_RANDR_CONNECTION_CONNECTED.rawValue
                return isConnected ? [(name, $0.pointee.crtc)] : []
            }
        }
    }

    var displays: [Display] {
        outputs.map { name, id in
            Display(
                name: name, isOn: controllers[id] != nil,
                orientation: controllers[id].map { SensorOrientation(quarterTurns: $0.quarterTurns) },
                frame: controllers[id]?.frame)
        }
    }

    /// The matrix that maps a device onto each output that is on.
    var mappings: [(name: String, mapping: TouchMatrix)] {
        outputs.compactMap { name, id in
            guard let controller = controllers[id] else { return nil }
            let place = TouchMatrix(
                frame: controller.frame, screenWidth: size.width, screenHeight: size.height)
            let reflection: TouchMatrix =
                (controller.has(XCB_RANDR_ROTATION_REFLECT_X) ? .reflectionInX : .identity)
                * (controller.has(XCB_RANDR_ROTATION_REFLECT_Y) ? .reflectionInY : .identity)
            return (name, place * reflection * TouchMatrix(quarterTurns: controller.quarterTurns))
        }
    }

    /// Makes all of the changes, or none. Other clients see nothing of the steps between.
    func apply(_ changes: [DisplayChange]) throws(DesktopError) {
        var wanted = controllers
        for change in changes {
            guard let id = outputs.first(where: { $0.name == change.name })?.controller,
                var controller = wanted[id]
            else { continue }
            if let turns = change.orientation?.quarterTurns {
                controller.frame = controller.frame.turned(turns - controller.quarterTurns)
                controller.rotation = controller.rotation & ~Self.turnBits | 1 << turns
            }
            if let origin = change.position {
                controller.frame = controller.frame.moved(x: origin.x, y: origin.y)
            }
            wanted[id] = controller
        }
        let frames = wanted.values.map(\.frame)
        let bounds = Rect(
            x: 0, y: 0, width: frames.map(\.maxX).reduce(server.leastSize.width, max),
            height: frames.map(\.maxY).reduce(server.leastSize.height, max))
        _ = server.xcb.grab_server(server.handle)
        defer {
            _ = server.xcb.ungrab_server(server.handle)
            _ = server.xcb.flush(server.handle)
        }
        do {
            try become(wanted, size: bounds)
        } catch {
            try? XScreen(of: server).become(controllers, size: size)
            throw error
        }
    }

    /// The screen must hold every controller at each step, so one that would stick out is switched off first.
    private func become(_ wanted: Controllers, size new: Rect) throws(DesktopError) {
        var current = controllers
        for (id, old) in controllers where old.frame.maxX > new.width || old.frame.maxY > new.height {
            try set(id, to: nil)
            current[id] = nil
        }
        if new != size { try resize(to: new) }
        for (id, controller) in wanted where controller != current[id] { try set(id, to: controller) }
    }

    /// The size in millimetres changes in proportion, so that programs find the same dots per inch.
    private func resize(to new: Rect) throws(DesktopError) {
        let screen = server.screen
        let pitch = Double(screen.height_in_millimeters) / Double(max(1, screen.height_in_pixels))
        func millimetres(_ pixels: Int) -> UInt32 { UInt32(max(1, (Double(pixels) * pitch).rounded())) }
        let cookie = server.xcb.randr_set_screen_size_checked(
            server.handle, screen.root, UInt16(clamping: new.width), UInt16(clamping: new.height),
            millimetres(new.width), millimetres(new.height))
        try server.check(cookie, to: "make its screen \(new.width) by \(new.height) pixels")
    }

    private func set(_ id: xcb_randr_crtc_t, to controller: Controller?) throws(DesktopError) {
        let outputs = controller?.outputs ?? []
        let cookie = server.xcb.randr_set_crtc_config(
            server.handle, id, xcb_timestamp_t(XCB_CURRENT_TIME), timestamp,
            Int16(clamping: controller?.frame.x ?? 0), Int16(clamping: controller?.frame.y ?? 0),
            controller?.mode ?? 0, controller?.rotation ?? 1, UInt32(outputs.count), outputs)
        let task = "turn or move an output"
        let reply = server.xcb.randr_set_crtc_config_reply(server.handle, cookie, nil)
        let status = try server.read(reply, to: task) { $0.pointee.status }
        guard status == XCB_RANDR_SET_CONFIG_SUCCESS.rawValue else { throw server.failure(to: task) }
    }

    private static func list(_ start: UnsafeMutablePointer<UInt32>?, _ count: UInt16) -> [UInt32] {
        Array(UnsafeBufferPointer(start: start, count: Int(count)))
    }
}
