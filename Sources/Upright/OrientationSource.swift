// An app gets the orientation types with the one import.
@_exported import OrientationCore
import UprightDBus

/// Where a monitor or a coordinator finds the device.
public struct OrientationSource: Sendable {
    private enum Kind {
        case bus(Bus)
        case simulated(SimulatedDevice)
    }

    private let kind: Kind

    /// The system bus, where the installed daemon is. `DBUS_SYSTEM_BUS_ADDRESS` is honoured.
    public static let systemBus: Self = Self(kind: .bus(.system))

    /// The session bus, for a daemon started as `uprightd --session`.
    public static let sessionBus: Self = Self(kind: .bus(.session))

    /// The bus at a D-Bus address, such as `unix:path=/run/example/bus`.
    public static func bus(address: String) -> Self {
        Self(kind: .bus(.address(address)))
    }

    /// A device that a test turns. No bus is used.
    public static func simulated(_ device: SimulatedDevice) -> Self {
        Self(kind: .simulated(device))
    }

    @MainActor
    func connect(_ receive: @escaping Channel.Receiver) -> Channel {
        switch kind {
        case .bus(let bus): Channel(to: bus, receive: receive)
        case .simulated(let device): device.connect(receive)
        }
    }
}
