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

    /// Whether something turns the screen. It is true at first.
    public var isFollowed: Bool = true {
        didSet { update() }
    }

    /// What its monitors and coordinators report. While it is set, monitors keep their last values.
    public var error: OrientationError? {
        didSet { update() }
    }

    /// Whether any monitor is using the sensor.
    public var isClaimed: Bool {
        clients.values.contains { $0.request.wanted.claims.contains { $0 == .rotation || $0 == .attitude } }
    }

    private var state: RotationState = RotationState()
    private var clients: [Int: (request: DeviceRequest, receive: Channel.Receiver)] = [:]
    private var lastKey: Int = 0
    /// The keys of the clients that restrict, with the one that did so last at the end.
    private var restricting: [Int] = []
    private var angles: AttitudeFilter.Angles?

    /// Creates a device with a portrait panel, held as given.
    public init(orientation: DeviceOrientation = .portrait) {
        self.orientation = orientation
        update()
    }

    /// Tilts the device, for ``OrientationMonitor/attitudes``. It does not change ``orientation``.
    public func tilt(roll: Double, lean: Double) {
        angles = AttitudeFilter.Angles(roll: roll.rounded(), lean: lean.rounded())
        update()
    }

    func connect(_ receive: @escaping Channel.Receiver) -> Channel {
        lastKey += 1
        let set: @MainActor (DeviceRequest?) -> Void = { [self, key = lastKey] request in
            clients[key] = request.map { ($0, receive) }
            restricting.removeAll { $0 == key }
            if request?.wanted.restriction != nil { restricting.append(key) }
            update()
        }
        return Channel(send: set, registration: Registration { set(nil) })
    }

    private func update() {
        let posture = posture
        if error == nil {
            let masks = restricting.compactMap {
                clients[$0]?.request.wanted.restriction?.mask(on: .portrait)
            }
            state.update {
                $0.panel = .portrait
                $0.posture = posture
                $0.restrictions = masks.map { [$0] }
            }
        }
        for key in clients.keys.sorted() {
            guard let (request, receive) = clients[key] else { continue }
            var report = DeviceReport(
                serial: request.serial, rotation: RotationProperties(state), error: error)
            report.rotation?.isFollowed = isFollowed
            report.isTabletMode = isTabletMode && error == nil
            report.attitude = error == nil ? angles.map { DeviceAttitude($0, top: state.shown) } : nil
            receive(report)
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
