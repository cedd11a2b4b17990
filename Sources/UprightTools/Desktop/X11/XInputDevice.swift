import UprightCXcb

/// An input device of an X server, and its properties. It can go at any time, and then has none.
struct XInputDevice {
    private let server: XConnection
    private let id: xcb_input_device_id_t
    let name: String

    /// Those that have axes. The keyboard half of a touch screen or a pen has a matrix too, but refuses a new one.
    static func pointers(of server: XConnection) throws(DesktopError) -> [XInputDevice] {
        let xcb = server.xcb
        let cookie = xcb.input_xi_query_device(
            server.handle, xcb_input_device_id_t(XCB_INPUT_DEVICE_ALL.rawValue))
        let reply = xcb.input_xi_query_device_reply(server.handle, cookie, nil)
        return try server.read(reply, to: "list its input devices") { reply in
            var devices: [XInputDevice] = []
            var entry = xcb.input_xi_query_device_infos_iterator(reply)
            while entry.rem > 0 {
                let info = entry.data.pointee
                let name = String(bytes: xcb.input_xi_device_info_name(entry.data), count: info.name_len)
                var classes = xcb.input_xi_device_info_classes_iterator(entry.data)
                while classes.rem > 0,
                    classes.data.pointee.type != XCB_INPUT_DEVICE_CLASS_TYPE_VALUATOR.rawValue
                {
                    xcb.input_device_class_next(&classes)
                }
                if classes.rem > 0 {
                    devices.append(XInputDevice(server: server, id: info.deviceid, name: name))
                }
                xcb.input_xi_device_info_next(&entry)
            }
            return devices
        }
    }

    func text(_ property: String) -> String {
        String(decoding: items(of: property, as: UInt8.self).prefix { $0 != 0 }, as: UTF8.self)
    }

    func numbers(_ property: String) -> [Double] {
        items(of: property, as: Float.self).map(Double.init)
    }

    func set(_ property: String, to numbers: [Double]) throws(DesktopError) {
        let cookie = try server.xcb.input_xi_change_property_checked(
            server.handle, id, UInt8(XCB_PROP_MODE_REPLACE.rawValue), 32, server.atom(property),
            server.atom("FLOAT"), UInt32(numbers.count), numbers.map(Float.init))
        try server.check(cookie, to: "set a device's \(property)")
    }

    private func items<Item>(of property: String, as type: Item.Type) -> [Item] {
        guard let atom = try? server.atom(property) else { return [] }
        // In words of four bytes, and enough for a path.
        let limit: UInt32 = 1024
        let cookie = server.xcb.input_xi_get_property(
            server.handle, id, 0, atom, XCB_ATOM_ANY.rawValue, 0, limit)
        let reply = server.xcb.input_xi_get_property_reply(server.handle, cookie, nil)
        let items = try? server.read(reply, to: "read a property") { reply -> [Item] in
            guard reply.pointee.format == 8 * MemoryLayout<Item>.size else { return [] }
            let start = server.xcb.input_xi_get_property_items(reply)?.assumingMemoryBound(to: Item.self)
            return Array(UnsafeBufferPointer(start: start, count: Int(reply.pointee.num_items)))
        }
        return items ?? []
    }
}
