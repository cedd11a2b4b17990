extension LibinputQuirks {
    /// The device and the machine that a section's `Match` lines are compared with.
    struct Subject {
        /// The kernel's number for each bus that `MatchBus` can name.
        private static let buses: [String: Int] = [
            "usb": 0x03, "bluetooth": 0x05, "ps2": 0x11, "i2c": 0x18, "spi": 0x1C, "rmi": 0x1D,
        ]
        /// The udev properties of which any, whatever its value, meets a `MatchUdevType`.
        private static let udevTypes: [String: [String]] = [
            "mouse": ["ID_INPUT_MOUSE"], "pointingstick": ["ID_INPUT_POINTINGSTICK"],
            "touchpad": ["ID_INPUT_TOUCHPAD"], "tablet": ["ID_INPUT_TABLET"],
            "tablet-pad": ["ID_INPUT_TABLET_PAD"], "joystick": ["ID_INPUT_JOYSTICK"],
            "keyboard": ["ID_INPUT_KEYBOARD", "ID_INPUT_KEY"],
        ]

        /// udev's properties of the event node and of its parent.
        let properties: [String: String]
        let dmiModalias: String?
        /// The first `compatible` of the device tree's root.
        let deviceTree: String?

        func meets(_ condition: Entry) -> Bool {
            let wanted = condition.value
            func fits(_ text: String?) -> Bool { text.map { Files.glob(wanted, matches: $0) } ?? false }
            func lists(_ number: Int?) -> Bool {
                number != nil
                    && wanted.split(separator: ";").contains { Int($0.dropFirst(2), radix: 16) == number }
            }
            return switch condition.key {
            case "MatchName": fits(unquoted("NAME"))
            case "MatchUniq": fits(unquoted("UNIQ"))
            case "MatchDMIModalias": fits(dmiModalias)
            case "MatchDeviceTree": fits(deviceTree)
            case "MatchBus": identity(0).map { $0 == Self.buses[wanted] } ?? false
            case "MatchVendor": lists(identity(1))
            case "MatchProduct": lists(identity(2))
            case "MatchVersion": lists(identity(3))
            case "MatchUdevType": Self.udevTypes[wanted, default: []].contains { properties[$0] != nil }
            default: false
            }
        }

        /// One field of `PRODUCT`, which is "bus/vendor/product/version" in hexadecimal.
        private func identity(_ index: Int) -> Int? {
            properties["PRODUCT"]?.split(separator: "/").dropFirst(index).first.flatMap { Int($0, radix: 16) }
        }

        /// The kernel puts these properties in quotes.
        private func unquoted(_ property: String) -> String? {
            properties[property].map { String($0.unicodeScalars.dropFirst().dropLast()) }
        }
    }
}

extension LibinputQuirks.Subject {
    init(_ device: EventDeviceRecord) {
        self.init(
            properties: device.parentProperties.merging(device.properties) { $1 },
            dmiModalias: try? Files.attribute("/sys/class/dmi/id/modalias"),
            deviceTree: try? Files.attribute("/sys/firmware/devicetree/base/compatible"))
    }
}
