import OrientationCore
import UprightClient

/// A device for an app's own tests. It applies the daemon's rules, with no bus and no thread.
///
/// Give it to monitors and coordinators as ``OrientationSource/simulated(_:)``. Its monitors have
/// changed, and their handlers have run, by the time that setting a property returns.
@MainActor
public final class SimulatedDevice {
    /// How the device is held. Set it to turn the device.
    public var orientation: DeviceOrientation {
        didSet { update() }
    }

    /// Whether the rotation is locked. Setting it holds the screen as it is.
    public var isLocked: Bool {
        get { state.inputs.lock != nil }
        set {
            let lock = newValue ? state.inputs.lock ?? state.shown : nil
            state.update { $0.lock = lock }
            update()
        }
    }

    /// Whether the device is folded into a tablet.
    public var isTabletMode: Bool = false {
        didSet { update() }
    }

    /// What its monitors and coordinators report. While it is set, monitors keep their last values.
    public var error: OrientationError? {
        didSet { update() }
    }

    /// Whether any monitor is using the sensor.
    public var isClaimed: Bool {
        clients.values.contains { $0.request.wanted.claims.contains(.sensor(.accelerometer)) }
    }

    private var state: RotationState = RotationState()
    private var clients: [Int: (request: DeviceRequest, receive: Channel.Receiver)] = [:]
    private var lastKey: Int = 0

    /// Creates a device with a portrait panel, held as given.
    public init(orientation: DeviceOrientation = .portrait) {
        self.orientation = orientation
        update()
    }

    func connect(_ receive: @escaping Channel.Receiver) -> Channel {
        lastKey += 1
        let set: @MainActor (DeviceRequest?) -> Void = { [self, key = lastKey] request in
            clients[key] = request.map { ($0, receive) }
            update()
        }
        return Channel(send: set, registration: Registration { set(nil) })
    }

    private func update() {
        let posture = posture
        if error == nil {
            let restrictions = clients.values.compactMap {
                $0.request.wanted.restriction?.mask(on: .portrait)
            }
            state.update { ($0.panel, $0.posture, $0.restrictions) = (.portrait, posture, restrictions) }
        }
        for key in clients.keys.sorted() {
            guard let (request, receive) = clients[key] else { continue }
            receive(
                DeviceReport(
                    serial: request.serial, rotation: RotationProperties(state), error: error,
                    isTabletMode: isTabletMode && error == nil))
        }
    }

    private var posture: Posture? {
        guard orientation != .unknown else { return nil }
        let edge = SensorOrientation.allCases.first {
            DeviceOrientation($0, tilt: nil, panel: .portrait) == orientation
        }
        let tilt: Tilt = orientation == .faceUp ? .faceUp : orientation == .faceDown ? .faceDown : .vertical
        return Posture(orientation: edge ?? state.inputs.posture?.orientation, tilt: tilt)
    }
}
