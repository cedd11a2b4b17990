import UprightLinux

/// A HID device's description of its reports. It has the unit of a heading, which some kernels do not pass on.
struct ReportDescriptor {
    /// The tags of items, from the HID specification.
    private enum Tag: UInt8 {
        case usagePage = 0x04
        case usage = 0x08
        case unitExponent = 0x54
        case unit = 0x64
        case input = 0x80
        case output = 0x90
        case collection = 0xA0
        case push = 0xA4
        case feature = 0xB0
        case pop = 0xB4
        case endCollection = 0xC0
    }

    /// The items that hold until they are replaced.
    private struct Globals {
        var usagePage: UInt32 = 0
        var unit: UInt32 = 0
        var exponent: Int = 0
    }

    /// The sensor page's "heading, compensated, magnetic north".
    private static let headingUsage: UInt32 = 0x20_0475
    private static let radians: UInt32 = 0x12

    let bytes: [UInt8]

    /// The degrees in one count of the heading, or nil if it describes none.
    var degreesPerCount: Double? {
        var globals = Globals()
        var stack: [Globals] = []
        var isHeading = false
        var rest = bytes[...]
        while let prefix = rest.popFirst() {
            let size = [0, 1, 2, 4][Int(prefix & 3)]
            guard rest.count >= size else { return nil }
            let data = rest.prefix(size).reversed().reduce(UInt32(0)) { $0 << 8 | UInt32($1) }
            rest = rest.dropFirst(size)
            switch Tag(rawValue: prefix & ~3) {
            case .usagePage: globals.usagePage = data
            case .unit: globals.unit = data
            // An exponent is a signed nibble.
            case .unitExponent: globals.exponent = Int(data & 7) - Int(data & 8)
            case .push: stack.append(globals)
            case .pop: globals = stack.popLast() ?? globals
            case .usage:
                let usage = size == 4 ? data : globals.usagePage << 16 | data
                isHeading = isHeading || usage == Self.headingUsage
            case .input where isHeading:
                return Double("1e\(globals.exponent)").map {
                    globals.unit == Self.radians ? $0 * 180 / .pi : $0
                }
            case .input, .output, .feature, .collection, .endCollection: isHeading = false
            case nil: break
            }
        }
        return nil
    }
}

extension ReportDescriptor {
    /// The kernel's limit.
    private static let largestSize: Int = 4096

    /// Reads that of the HID device that a sensor belongs to.
    init?(above sysPath: String) {
        guard
            let path = Files.ancestors(of: sysPath).map({ $0 + "/report_descriptor" }).first(
                where: Files.exists)
        else { return nil }
        var page = [UInt8](repeating: 0, count: Self.largestSize)
        guard let count = try? FileDescriptor(path: path).read(into: &page) else { return nil }
        self.init(bytes: Array(page.prefix(count)))
    }
}
